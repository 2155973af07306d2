"""How the program ends when it cannot go on: in one sentence, never a traceback."""


class Failure(Exception):
    """`str()` is the translated cause and remedy. The command prints it and exits 1."""
