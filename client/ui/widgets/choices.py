"""A list to choose from. At either end, an arrow moves on to the next control."""

from textual.widgets import OptionList


class Choices(OptionList):
    about = ""

    def keeps_up_and_down(self, step: int) -> bool:
        return 0 <= (self.highlighted or 0) + step < self.option_count
