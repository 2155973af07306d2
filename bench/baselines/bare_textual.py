"""The least that a Textual app can be: a key changes one label."""

from textual.app import App
from textual.widgets import Label


class Bare(App):
    presses = 0

    def compose(self):
        self.label = Label("0 presses")
        yield self.label

    def on_key(self):
        self.presses += 1
        self.label.update(f"{self.presses} presses")


Bare().run()
