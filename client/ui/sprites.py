"""The pixels of the pictures and of the large type. A dot is see-through."""

PAINT = {
    "w": "#FFF6E5",  # cream
    "W": "#DCCBB0",
    "y": "#FFDF8A",  # noodle
    "Y": "#E5AE45",
    "r": "#E0452F",  # lacquer
    "R": "#9E2A1E",
    "b": "#A8683A",  # wood, and a mushroom's cap
    "B": "#74401F",
    "s": "#5A2E1B",  # soy
    "u": "#A9CCF0",  # glass
    "U": "#3F7FD9",
    "t": "#E3B873",  # ginger
    "T": "#B58443",
    "g": "#6FD36B",  # leaf
    "G": "#2F9A4C",
    "l": "#CDEFA8",
    "o": "#F5A03C",  # roast
    "O": "#C4671F",
    "p": "#FFB3BC",  # pig
    "P": "#EE7C92",
    "c": "#FF8A66",  # shell
    "C": "#FFC7AD",
    "k": "#33201A",
}

# Side by side, in the order of the cards.
SMALL = """
.bbbbbbb ...rrr.. ..bbbb.. ....t..t ...g..G. ...ooo.. .P....P. ..cCcc.r
...yY... ...uu... .bWbbWb. .t..tTtt ...gGg.g ..oyooO. .pppppp. .Ccckcr.
.yYyYyY. ...uu... bbbbbbbb .tt.ttT. ...ggGG. ..ooooO. .pkppkp. .cC.....
rrrrrrrr ..BssB.. .BBwwBB. .TtttT.. ..llg... ..OOOO.. pppPPppp .Cc...r.
.rwrrwr. .BswwsB. ...wW... ttTttty. .wwl.... wwW..... .pPRRPp. ..cCcrr.
..RRRR.. .BssssB. ...wW... .tT..yy. WWw..... .w...... ..pppp.. .....r.r
"""
LARGE = """
............ ....rrrr.... ....bbbb.... .......tt... .....g...G.. ......oooo.. .PP......PP. ........r..r
.bbbbbbbbbbb ...RrrrrRR.. ..bbbWbbbb.. ..tt..tttT.. .....gG.GG.. ....ooyyoooO .PPpppppppP. ...cCcc..rr.
....yYyY.... .....uu..... .bbbWWWbbbb. .tttT.ttT... .....gG.Gg.g ...ooyyooooO ..pppppppp.. ..CcCcccccr.
.BBByYyYBBBB .....uu..... .bbbbWbbbWb. .tttT.TTT.tt .....ggGg.gG ...ooyoooooO .pppppppppp. .ccCccckccc.
....yYyY.... ....uuuu.... bbWbbbbbbbbB ..TTttttttTt ....ggGggGG. ...oooooooOO .ppkppppkpp. .CCcCccccc..
..yYyYyYyY.. ...uBssBu... bbbbbbbbbbBB ...ttttttTT. ....lggGG... ...ooooooOO. pppkppppkppp ccccC.C.C...
.yYYyyYYyyY. ...BbsssB... .BBWWWWWWBB. .ttTtttttT.. ...lllg..... ...OoooOOO.. ppppPPPPpppp CCCC........
rrrrrrrrrrrr ..BbsssssB.. ....wwwW.... ttttTtttttt. ...wll...... ...wOOOO.... pppPRPPRPppp cccc.....rr.
.rwrrwwrrwr. ..BswwwwsB.. ....wwwW..bb tttttTTttyyy ..wwwl...... ..wwW....... pppPRPPRPppp .cCcc...rr..
.rrwwrrwwrr. ..BswUUwsB.. ....wwwW.bbB .TtTT..Tyyyy .wwwW....... wwwW........ .pppPPPPppp. .CccCcCcrrr.
..RrrrrrrR.. ..BswwwwsB.. ...wwwwW..w. ..TT....yyy. .WwW........ wwW......... ..pppppppp.. ...cCcCc.rrr
....RRRR.... ...BBBBBB... ...wwwWW..W. ............ T.T.T....... .wW......... ....PPPP.... ............
"""  # noqa: E501

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-! "
TYPE = """
.#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #..# #.# #...# #.# #.# ### ### .#. ### ### #.# ### ### ### ### ### ... ... # .
#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #..# #.# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... # .
### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #..# #.# #.#.# .#. .#. .#. #.# .#. ### .## ### ### ### ..# ### ### ### ### # .
#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #..# #.# ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... . .
#.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. .##. .#. #...# #.# .#. ### ### ### ### ### ..# ### ### ..# ### ### ... ... # .
"""  # noqa: E501
