"""Win rates against fixed styles and between levels: `python -m bench.bots.strength [GROUP]...`"""

import click

from bench.bots import styles
from bench.bots.report import measure
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Easy, Normal, Plain


def against(opponents, target):
    return [(name, [Hard, opponent], target) for name, opponent in opponents.items()]


GROUPS = {
    "levels": [
        ("`hard` against `normal`", [Hard, Normal], 0.6),
        ("`hard` against three `normal`", [Hard, Normal, Normal, Normal], 0.33),
        ("`normal` against `easy`", [Normal, Easy], 0.6),
        ("a plain, honest player against `easy`", [Plain, Easy], 0.5),
        ("a plain, honest player against `normal`", [Plain, Normal], 0.25),
    ],
    "pure": against(styles.PURE, 0.9),
    "mixed": against(styles.MIXED, 0.8),
    "switching": against(styles.SWITCHING, 0.75),
    "held-out": against(styles.HELD_OUT, None),
    "skilled": against(styles.SKILLED, None),
}


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--games", default=2000)
@click.option("--seed", default=2026, help="Tuning used seeds below 100.")
def main(groups, games, seed):
    for group in groups or GROUPS:
        click.echo(f"\n| {group} | wins | 95% interval | target |\n|---|--:|--:|---|")
        for title, makers, target in GROUPS[group]:
            measure(title, makers, games, seed, at_least=target)


if __name__ == "__main__":
    main()
