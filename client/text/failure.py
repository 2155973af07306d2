"""The error that ends the program with one sentence, in place of a traceback."""


class Failure(Exception):
    """`str()` is the translated cause and remedy. The command prints it and exits 1."""
