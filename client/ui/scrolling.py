"""Scrolling by key."""

from textual.widget import Widget


def scroll_by(widget: Widget, rows: int) -> None:
    """Scroll once the widget is laid out, from wherever it is by then.

    Textual's `scroll_relative` works out its goal at once and moves later, so all the presses
    that come before the next frame would count as one.
    """

    def move() -> None:
        # A press at the end must not stop an anchored widget from following new lines.
        if rows < 0 or not widget.is_vertical_scroll_end:
            widget.scroll_relative(y=rows, animate=False, immediate=True)

    widget.call_after_refresh(move)
