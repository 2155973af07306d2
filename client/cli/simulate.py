"""`stirfry simulate`"""

from typing import TYPE_CHECKING, Any

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.server.simulate import BotFault, Maker, Results

VARIANTS = ("master-chef", "close-the-kitchen", "bullseye", "empty-pantry")


@click.command(
    "simulate",
    short_help=N_("Play bots against each other, yours too."),
    help=N_(
        "Play seeded games between 2-5 BOTS, with no network. Each is easy, normal, sharp, "
        "hard, or your own: module:Class, file.py or file.py:Class. With none, hard plays "
        "normal; one alone plays normal."
    ),
)
@click.argument("bots", nargs=-1)
@click.option(
    "--games", type=click.IntRange(1), default=1000, metavar="N", help=N_("How many games (1000).")
)
@click.option(
    "--series",
    type=click.IntRange(1),
    default=20,
    metavar="N",
    help=N_("Games for which the bots keep their memory (20)."),
)
@click.option(
    "--seed", type=int, default=1, metavar="N", help=N_("The same seed gives the same games (1).")
)
@click.option(
    "--target", type=click.IntRange(4, 1_000_000), metavar="N", help=N_("Play to N points (50).")
)
@click.option(
    "--variant",
    "variants",
    type=click.Choice(VARIANTS),
    multiple=True,
    help=N_("A variant of the rules. Repeat it to combine them."),
)
@click.option("--json", "as_json", is_flag=True, help=N_("Print the figures as JSON."))
def command(
    bots: tuple[str, ...],
    games: int,
    series: int,
    seed: int,
    target: int | None,
    variants: tuple[str, ...],
    as_json: bool,
) -> None:
    import json
    import random
    import sys
    from contextlib import redirect_stdout

    from stirfry.protocol import rules
    from stirfry.protocol.refusals import Reason
    from stirfry.server.simulate import BotFault, simulate

    if len(bots) > rules.MAX_PLAYERS:
        raise click.UsageError(_("A table has five seats: name at most five bots."))
    if {rules.Variant.BULLSEYE, rules.Variant.CLOSE_THE_KITCHEN} <= set(variants):
        raise click.UsageError(_(Reason.VARIANTS_CLASH.text))
    bots = bots if len(bots) > 1 else (*(bots or ["hard"]), "normal")
    long = rules.Variant.MASTER_CHEF in variants
    target = target or (rules.MASTER_CHEF_TARGET if long else rules.TARGET)
    random.seed(seed)  # For a bot that does not use its `rng`.

    with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the figures.
        run = simulate([_maker(bot) for bot in bots], games, seed, series, target, variants)
        hidden = not sys.stderr.isatty()
        try:
            with click.progressbar(run, games, file=sys.stderr, hidden=hidden) as progress:
                for results in progress:  # noqa: B007
                    pass
        except BotFault as fault:
            raise click.ClickException(_blame(bots[fault.seat], fault)) from None

    report = {"version": 1, "seed": seed, "series": series, "target": target, "variants": variants}
    report |= _figures(bots, results, series)
    click.echo(json.dumps(report, indent=2) if as_json else _table(report))


def _maker(bot: str) -> "Maker":
    from stirfry.client.bots.loading import load
    from stirfry.server.bots.levels import LEVELS

    if level := LEVELS.get(bot.lower()):
        return level
    if ":" not in bot and not bot.endswith(".py"):
        text = _("{bot!r} is not a bot: give easy, normal, sharp, hard, module:Class or file.py.")
        raise click.UsageError(text.format(bot=bot))
    return load(bot)


def _blame(bot: str, fault: "BotFault") -> str:
    from stirfry.client.bots.loading import describe
    from stirfry.protocol.refusals import Refusal

    cause = fault.__cause__
    if fault.move is None:
        text = _("{bot} failed in game {game}: {error}")
        return text.format(bot=bot, game=fault.game, error=describe(cause or fault))
    if isinstance(cause, Refusal):
        why = _(cause.reason.text)
    else:
        why = str(cause) if cause else _("Return Cook, EndTurn, DiscardPair or DiscardProtein.")
    text = _("{bot} played {move} in game {game}, which is illegal: {why}")
    return text.format(bot=bot, move=fault.move, game=fault.game, why=why)


def _figures(bots: tuple[str, ...], results: "Results", series: int) -> dict[str, Any]:
    seats = []
    for seat, (bot, counts) in enumerate(zip(bots, results.seats, strict=True)):
        rate, *interval = (round(share, 4) for share in results.win_rate(seat, series))
        totals = {
            key: counts[key] for key in ("points", "claims", "lies", "caught", "tastes", "catches")
        }
        seats.append({"bot": bot, "win_rate": rate, "interval": interval, **totals})
    turns = round(results.turns / results.games, 2)
    return {
        "games": results.games,
        "unfinished": results.unfinished,
        "mean_turns": turns,
        "seats": seats,
    }


def _table(report: dict[str, Any]) -> str:
    from stirfry.client.text.cells import cells, pad

    def share(part: int, whole: int) -> str:
        return f"{part / whole:.0%}" if whole else "-"

    games = report["games"]
    rows = [
        (
            _("Bot"),
            _("Win rate"),
            _("95% interval"),
            _("Claims"),
            _("Lies"),
            _("Caught"),
            _("Tastes"),
            _("Right"),
        )
    ]
    rows += [
        (
            seat["bot"],
            f"{seat['win_rate']:.1%}",
            "{:.1%}-{:.1%}".format(*seat["interval"]),
            f"{seat['claims'] / games:.1f}",
            share(seat["lies"], seat["claims"]),
            share(seat["caught"], seat["lies"]),
            f"{seat['tastes'] / games:.1f}",
            share(seat["catches"], seat["tastes"]),
        )
        for seat in report["seats"]
    ]
    widths = [max(map(cells, column)) + 2 for column in zip(*rows, strict=True)]
    lines = [
        pad(name, widths[0] - 2)
        + "".join(
            " " * (width - cells(text)) + text for text, width in zip(rest, widths[1:], strict=True)
        )
        for name, *rest in rows
    ]
    lines += [
        "",
        _(
            "Games: {games}, to {target} points, of {mean_turns} turns on average. Seed: {seed}."
        ).format(**report),
        _("Claims and tastes are for one game. Lies are a share of claims; caught, of lies."),
    ]
    if report["unfinished"]:
        lines.append(_("Games stopped because nobody was scoring: {unfinished}.").format(**report))
    return "\n".join(lines)
