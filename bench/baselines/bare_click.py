"""The least that a click program can be."""

import click


@click.command()
def main():
    """Do nothing."""


main()
