"""A failure that the person who runs the host can mend."""


class HostError(Exception):
    """`text` is an English template that names cause and remedy; the command translates it."""

    def __init__(self, text: str, **values: object) -> None:
        super().__init__(text.format(**values))
        self.text = text
        self.values = values
