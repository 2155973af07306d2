"""Where each band of the table lies. It depends on the terminal alone, so nothing moves."""

from dataclasses import dataclass

from textual.geometry import Region

MIN_WIDTH, MIN_HEIGHT = 80, 24
SEAT_ROWS = 5
_MAX_WIDTH = 152
_WIDE = 116


@dataclass(frozen=True)
class Look:
    """How things may be drawn here."""

    simple: bool = False  # Letters instead of pixels.
    motion: bool = True


class Layout:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.fits = columns >= MIN_WIDTH and rows >= MIN_HEIGHT
        self.width = min(columns, _MAX_WIDTH)
        self.left = (columns - self.width) // 2
        wide = self.width >= _WIDE
        self.main = max(MIN_WIDTH, self.width * 2 // 3) if wide else self.width
        self.side = self.width - self.main
        self.large_cards = wide and rows >= 28
        self.large_stage = wide and rows >= 34
        self.stage_rows = 11 if self.large_stage else 5
        hand_rows = 12 if self.large_cards else 8

        # Spare rows become air, where it helps most first.
        spare = max(0, rows - (SEAT_ROWS + self.stage_rows + hand_rows + 6))
        under_hand, over_stage, under_stage, over_seats, over_chat, under_seats = (
            int(spare > place) for place in range(6)
        )
        self.header = max(0, spare - 6) // 2
        self.seats = self.header + 1 + over_seats
        self.title = self.seats + SEAT_ROWS + under_seats
        self.stage = self.title + 1 + over_stage
        self.status = self.stage + self.stage_rows + under_stage
        self.hand = self.status + 1
        self.actions = self.hand + hand_rows + under_hand
        self.note = self.actions + 1
        self.chat = self.note + 1 + over_chat

    @property
    def taste(self) -> Region:
        """The Taste button, in the terminal's cells."""
        if self.large_stage:
            return Region(self.left + 2, self.stage + 8, 34, 3)
        return Region(self.left + self.main - 37, self.stage, 36, 3)

    def panel(self, keep_stage: bool) -> Region:
        """Where help or the log goes. Whose move it is shows in the row above."""
        top = self.hand if keep_stage else self.header + 2
        return Region(self.left, top, self.width, self.actions - top)
