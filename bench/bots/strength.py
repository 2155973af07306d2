"""Win rates between levels, under each rule, and against styles: `python -m bench.bots.strength`"""

import click

from bench.bots import styles
from bench.bots.report import measure
from stirfry.protocol.rules import MASTER_CHEF_TARGET, Variant
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Easy, Normal, Plain
from stirfry.server.bots.sharp import Sharp


def levels(games, seed):
    measure("`normal` against `easy`", [Normal, Easy], games, seed)
    measure("`sharp` against `normal`", [Sharp, Normal], games, seed)
    measure("`hard` against `sharp`", [Hard, Sharp], games, seed)
    measure("`hard` against `normal`", [Hard, Normal], games, seed)
    measure("a plain player against `easy`", [Plain, Easy], games, seed)
    measure("a plain player against `normal`", [Plain, Normal], games, seed)


def rules(games, seed):
    for variant in Variant:
        if variant is Variant.MASTER_CHEF:  # Its games are six times as long.
            measure(variant, [Hard, Normal], games // 5, seed, target=MASTER_CHEF_TARGET)
        else:
            measure(variant, [Hard, Normal], games, seed, variants=[variant])
    for seats in (3, 5):
        measure(f"{seats} seats", [Hard] + [Normal] * (seats - 1), games, seed)


def against(opponents):
    def group(games, seed):
        for title, opponent in opponents.items():
            measure(title, [Hard, opponent], games, seed)

    return group


GROUPS = {
    "levels": levels,
    "rules": rules,
    "styles": against(styles.PLAIN),
    "skilled": against(styles.SKILLED),
}


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--games", default=1000)
@click.option("--seed", default=2026, help="Training and tuning use seeds below 100.")
def main(groups, games, seed):
    for group in groups or GROUPS:
        click.echo(f"\n| {group} | wins | 95% interval |\n|---|--:|--:|")
        GROUPS[group](games, seed)


if __name__ == "__main__":
    main()
