"""Paint a screen's cells as a terminal window.

Lines and blocks are drawn as shapes, not taken from a font, so that they meet exactly.
"""

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

W, H = 14, 28  # One cell, in pixels.
MARGIN, TITLE, RADIUS = 14, 40, 14
FINE = 4  # Curves are drawn this much larger, then shrunk.

LATIN = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 22.5),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 22.5),
}
TAIWAN = 3  # The face within Noto's collection.
CHINESE = {
    False: ImageFont.truetype("NotoSansCJK-Regular.ttc", 26, TAIWAN),
    True: ImageFont.truetype("NotoSansCJK-Bold.ttc", 26, TAIWAN),
}

# Rectangles within a cell: left, top, right and bottom, the last two exclusive.
X, Y = W // 2, H // 2
SHAPES = {
    "█": [(0, 0, W, H)],
    "▀": [(0, 0, W, Y)],
    "▌": [(0, 0, X, H)],
    "▐": [(X, 0, W, H)],
    **{bar: [(0, H - H * n // 8, W, H)] for n, bar in enumerate("▁▂▃▄▅▆▇", 1)},
    "▮": [(2, 6, W - 2, H - 6)],
    "─": [(0, Y - 1, W, Y + 1)],
    "━": [(0, Y - 3, W, Y + 3)],
    "│": [(X - 1, 0, X + 1, H)],
    "═": [(0, Y - 3, W, Y - 1), (0, Y + 1, W, Y + 3)],
    "║": [(X - 3, 0, X - 1, H), (X + 1, 0, X + 3, H)],
    "╔": [
        *((X + d, Y + d, W, Y + d + 2) for d in (-3, 1)),
        *((X + d, Y + d, X + d + 2, H) for d in (-3, 1)),
    ],
}
CORNERS = {"╮": "╭", "╰": "╭", "╯": "╭", "╗": "╔", "╚": "╔", "╝": "╔"}


def mask(character):
    """The ink of a line or block character, or None for one that a font draws."""
    shape = CORNERS.get(character, character)
    if shape == "╭":
        image = Image.new("L", (W * FINE, H * FINE))
        frame = [FINE * n for n in (X - 1, Y - 1, 3 * W, 3 * H)]
        ImageDraw.Draw(image).rounded_rectangle(frame, X * FINE, outline=255, width=2 * FINE)
        image = image.reduce(FINE)
    elif shape in SHAPES:
        image = Image.new("L", (W, H))
        for rectangle in SHAPES[shape]:
            image.paste(255, rectangle)
    else:
        return None
    if character in "╮╯╗╝":
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if character in "╰╯╚╝":
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return image


def cells(strips, ground):
    """Each character with its place, width in cells, colours and style."""
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _control in strip:
            ink, paper = (c.get_truecolor() if c else ground for c in (style.color, style.bgcolor))
            if style.reverse:
                ink, paper = paper, ink
            for character in text:
                size = cell_len(character)
                yield character, MARGIN + column * W, TITLE + row * H, size, ink, paper, style
                column += size


def paint(strips, ground, title, path):
    size = strips[0].cell_length * W + 2 * MARGIN, len(strips) * H + TITLE + MARGIN
    image = Image.new("RGB", size, ground)
    pen = ImageDraw.Draw(image)
    for place, colour in enumerate(("#ff7a59", "#ffc857", "#5fd38d")):
        pen.text((MARGIN + 4 + 22 * place, TITLE // 2), "●", colour, LATIN[False], "lm")
    pen.text((size[0] // 2, TITLE // 2), title, "#8d8378", LATIN[False].font_variant(size=17), "mm")

    found = list(cells(strips, ground))
    for _character, x, y, wide, _ink, paper, _style in found:
        image.paste(paper, (x, y, x + wide * W, y + H))
    for character, x, y, wide, ink, _paper, style in found:
        if shape := mask(character):
            image.paste(ink, (x, y), shape)
        else:
            font = (CHINESE if wide == 2 else LATIN)[bool(style.bold)]
            pen.text((x + wide * W / 2, y + 20 + wide), character, ink, font, "ms")
        if style.underline:
            image.paste(ink, (x, y + H - 3, x + wide * W, y + H - 2))

    # A palette keeps the file small; its last entry is the transparent one, for the corners.
    # The screen's own colours stay exact, and the rest of it goes to the letters' soft edges.
    exact = sorted({tuple(colour) for cell in found for colour in cell[4:6]})
    blends = image.quantize(255 - len(exact), Image.Quantize.MAXCOVERAGE)
    blends.putpalette([level for colour in exact for level in colour] + blends.getpalette())
    small = image.quantize(palette=blends, dither=Image.Dither.NONE)
    outside = Image.new("1", size, 1)
    ImageDraw.Draw(outside).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), RADIUS, 0)
    small.putpalette([*small.getpalette(), *[0] * 768][:768])
    small.paste(255, mask=outside)
    small.save(path, optimize=True, transparency=255)
