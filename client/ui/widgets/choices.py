"""A list to choose from, that lets the arrows out at its ends."""

from textual.widgets import OptionList


class Choices(OptionList):
    about = ""

    def keeps_up_and_down(self, step: int) -> bool:
        return 0 <= (self.highlighted or 0) + step < self.option_count
