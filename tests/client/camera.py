"""Read a screen as a phone's camera would."""

import zxingcpp
from PIL import Image
from rich.cells import cell_len


def scanned(user):
    return [code.text for code in zxingcpp.read_barcodes(photograph(user))]


def photograph(user):
    """The screen's colours as a terminal paints them, in cells of 6 by 12 pixels."""
    strips = user.strips()
    image = Image.new("RGB", (user.app.size.width, 2 * len(strips)))
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _control in strip:
            fore, back = (
                tuple(colour.get_truecolor(foreground=front))
                if colour and not colour.is_default
                else usual
                for colour, front, usual in (
                    (style.color, True, (220, 220, 220)),
                    (style.bgcolor, False, (20, 20, 20)),
                )
            )
            for char in text:
                image.putpixel((x, 2 * y), fore if char in "█▀" else back)
                image.putpixel((x, 2 * y + 1), fore if char in "█▄" else back)
                x += cell_len(char)
    return image.resize((image.width * 6, image.height * 6), Image.Resampling.NEAREST)
