import pytest
from hypothesis import given
from hypothesis import strategies as st

from stirfry.client.net.address import Address, parse_address


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("10.0.0.5", "10.0.0.5", 18018),
        (" 10.0.0.5:18019 ", "10.0.0.5", 18019),
        ("10.0.0.5 : 18019\n", "10.0.0.5", 18019),
        ("10.0.0.5：18019", "10.0.0.5", 18019),
        ("１０。０。０。５", "10.0.0.5", 18018),
        ("１０．０．０．５：１８０１９", "10.0.0.5", 18019),
        ("010.000.000.005", "10.0.0.5", 18018),
        ("\u200b10.0.0.5\ufeff", "10.0.0.5", 18018),
        ("http://10.0.0.5:18019/", "10.0.0.5", 18019),
        ("HTTPS://10.0.0.5/a/b?c", "10.0.0.5", 18018),
        ("laptop.local", "laptop.local", 18018),
        ("Meis-MacBook.local.:9", "meis-macbook.local", 9),
        ("小林的筆電.local", "小林的筆電.local", 18018),
        ("::1", "::1", 18018),
        ("[::1]", "::1", 18018),
        ("[::1]:18019", "::1", 18019),
        ("FE80::0001%en0", "fe80::1%en0", 18018),
        ("stirfry join 10.0.0.5", "10.0.0.5", 18018),
        ("$ stirfry  join 10.0.0.5:18019 --password x", "10.0.0.5", 18019),
        ("Type `stirfry join 10.0.0.5`.", "10.0.0.5", 18018),
        ("stirfry join '[::1]:18019'", "::1", 18019),
    ],
)
def test_an_address_parses_however_it_was_typed(text, host, port):
    address = parse_address(text)
    assert address == Address(host, port)
    assert parse_address(str(address)) == address


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "Give the address"),
        ("stirfry join", "Give the address"),
        (":18018", "Give the address"),
        ("10.0.0", "four numbers"),
        ("10..0.5", "four numbers"),
        ("10.0.0.5.18018", "four numbers"),
        ("18018", "four numbers"),
        ("10.0.0.256", "256 is too large"),
        ("host:99999", "“99999” is not a port"),
        ("host:0", "not a port"),
        ("host:abc", "not a port"),
        ("10.0.0.5:1:2", "too many colons"),
        ("10,0,0,5", "not an address"),
        ("my laptop", "not an address"),
        ("a" * 64, "not an address"),
    ],
)
def test_a_mistake_is_named(text, named):
    with pytest.raises(ValueError, match=named):
        parse_address(text)


def test_the_usual_port_is_left_out():
    assert str(Address("10.0.0.5")) == "10.0.0.5"
    assert str(Address("::1", 5)) == "[::1]:5"


@given(st.text() | st.text("0123456789.:[]%/ af\x1b\udc80²。"))
def test_any_text_gives_an_address_or_one_printable_line(text):
    try:
        said = str(parse_address(text))
    except ValueError as mistake:
        said = str(mistake)
    assert "\x1b" not in said and "\n" not in said
    assert said.encode()
