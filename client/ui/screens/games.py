"""The games that are stored on this computer, and how the player is getting on."""

from datetime import datetime
from statistics import fmean

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import OptionList

from stirfry.client.model.coach import Coach
from stirfry.client.model.drills import Drills, Notebook, whole
from stirfry.client.model.keys import Key
from stirfry.client.model.rivals import HeadToHead, Rival, Rivals, by_player
from stirfry.client.model.table import TableModel
from stirfry.client.present.study import Work
from stirfry.client.store import records
from stirfry.client.store.practice import RECENT
from stirfry.client.text.cells import cells
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.levels import LEVELS
from stirfry.client.text.names import short_name
from stirfry.client.text.practice import habit_line
from stirfry.client.ui import art
from stirfry.client.ui.messages import Consult, LookBack, Practise
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.chart import CostChart
from stirfry.client.ui.widgets.choices import Choices
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose, Stepper, next_of
from stirfry.protocol.history import for_review, reader
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Habit
from stirfry.protocol.text import look_of

LADDER = [Rival(True, level) for level in reversed(LEVELS)]
MOST_RIVALS = 30  # This is more than any window shows.
BATCH = 60  # The list grows by so many games as it is scrolled, since each row takes time to add.


class Scores(Prose):
    """A row for each rival: a bar, and the games that went well and badly."""

    def __init__(self, scores: dict[str, tuple[int, int]]) -> None:
        super().__init__()
        self.scores = scores

    def rows(self, width: int) -> list[Content]:
        rows, digits = [], len(str(max(map(max, self.scores.values()))))
        label = min(max(map(cells, self.scores)) + 1, width - 2 * digits - 8)
        for name, (good, bad) in self.scores.items():
            head = Content(short_name(name, label - 1, self.scores))
            bar = art.bar(good / max(good + bad, 1), width - label - 2 * digits - 2, "$good")
            score = f" {good:>{digits}}–{bad:<{digits}}", "bold" if good + bad else "$muted"
            rows.append(Content.assemble(art.fit(head, label), bar, score))
        return rows


class GamesScreen(Page):
    """It opens on the games of the player `name`, or else of whoever has played most."""

    HEADING = N_("Your games")
    AUTO_FOCUS = "Choices"
    ESC_CAN_QUIT = True

    def __init__(self, table: TableModel, name: str) -> None:
        super().__init__(table)
        self._outlines = records.outlines()
        self._players = by_player(self._outlines)
        self._player = max(
            self._players,
            key=lambda each: (look_of(each) == look_of(name), len(self._players[each])),
            default="",
        )
        self._costs: dict[tuple[str, int | None], float] = {}  # By the game's id and the seat.
        self._listed: list[Record] = []
        self._notebook = Notebook()

    def body(self) -> ComposeResult:
        games = self._players.get(self._player, [])
        others = {
            r for name, theirs in self._players.items() if name != self._player for r in theirs
        }
        self._listed = [record for record in reversed(self._outlines) if record not in others]
        results = Rivals(games).results()
        rungs = {rival: results.get(rival, HeadToHead()) for rival in LADDER}
        ladder = {rival.label: (r.wins, r.games - r.wins) for rival, r in rungs.items()}
        people = [(rival, r) for rival, r in results.items() if not rival.bot][:MOST_RIVALS]
        rivals = {rival.label: (r.ahead, r.behind) for rival, r in people}
        nobody = Prose(_("The friends that you play will show here."), classes="muted")
        with Horizontal():
            with Vertical(id="against"):
                yield Panel(_("Ladder: won–lost"), Scores(ladder), id="ladder")
                yield Panel(_("Rivals: ahead–behind"), Scores(rivals) if rivals else nobody)
            with Vertical():
                yield Panel(_("Cost per decision: lower is better"), CostChart(), id="costs")
                title = _("Games: {count}").format(count=len(self._listed))
                yield Panel(title, Choices(*map(self._row, self._listed[:BATCH]), id="games"))
        with HorizontalGroup(id="habit"):
            yield Prose()
            yield KeyButton(_("Practise it"), action="screen.practise", id="practise")
        with HorizontalGroup(classes="buttons actions"):
            if self._listed:
                yield KeyButton(_("Review"), Key.REVIEW, action="screen.open(True)", id="review")
                yield KeyButton(_("Replay"), Key.REPLAY, action="screen.open(False)", id="replay")
            yield KeyButton(_("Close"), action="screen.back", id="close")
            if len(self._players) > 1:
                yield Stepper(_("Player"), self._player, id="player")

    def hint(self) -> str:
        if not self._listed:
            return _("There is no finished game here yet: play one first.")
        return _("Enter or a click opens a game's review. Esc goes back.")

    def _row(self, record: Record) -> Content:
        """Say when the game ended, and give every score with the winner's first."""
        names, scores = record.names, []
        for seat in sorted(
            range(len(names)), key=lambda seat: (seat not in record.winners, -record.scores[seat])
        ):
            star = "★ " if seat in record.winners else ""
            style = "" if seat != record.seat else "bold $gold" if star else "bold"
            text = f"{star}{short_name(names[seat], 12, names)} {record.scores[seat]}"
            scores.append(Content.styled(text, style))
        ended = datetime.fromtimestamp(record.ended or 0)
        when = f"{ended:%m-%d %H:%M}" if ended.year == datetime.now().year else f"{ended:%Y-%m-%d} "
        return Content("  ").join([Content.styled(when, "$muted"), *scores])

    def _recent(self) -> list[Record]:
        return self._players.get(self._player, [])[-RECENT:]

    def on_mount(self) -> None:
        self._judge()

    def _judge(self) -> None:
        latest_first = [self._outlines[each] for each in reversed(self._recent())]

        def judge(coach: Coach) -> Work:
            new: list[Record] = []
            for record in whole(latest_first):
                review = (yield from coach.study(record)).review
                if review.decisions:
                    self._costs[record.game, record.seat] = review.cost_per_decision
                if not self._notebook.practice.knows(record):
                    new.insert(0, record)
                yield True
            yield from self._notebook.take_in(coach, new)
            yield True

        self.post_message(Consult(self, judge, self._draw_costs))

    def redraw(self) -> None:
        self._draw_costs()
        self.watch(self.query_one(Choices), "scroll_y", self._list_more, init=False)

    def _habit(self) -> tuple[Habit, float, int] | None:
        return self._notebook.practice.costliest_habit([*map(for_review, self._recent())])

    def action_practise(self) -> None:
        if habit := self._habit():
            self.post_message(Practise(Drills(self._notebook, habit[0]), self._notebook))

    def _draw_costs(self) -> None:
        if not self.query("#habit"):  # The screen is being built again.
            return
        self.warn(self._notebook.take_troubles())
        habit = self._habit()
        self.query_one("#habit").display = habit is not None
        self.query_one("#habit Prose", Prose).update(habit_line(*habit) if habit else "")
        recent = map(for_review, self._recent())
        costs = tuple(self._costs.get((record.game, record.seat)) for record in recent)
        self.query_one(CostChart).costs = costs
        if known := [cost for cost in costs if cost is not None]:
            text = _("Your latest games: {cost} on average").format(cost=f"{fmean(known):.1f}")
            self.query_one("#costs").border_subtitle = Content(text)

    def _list_more(self) -> None:
        games = self.query_one(Choices)
        if games.max_scroll_y - games.scroll_y < BATCH / 4:
            games.add_options(map(self._row, self._listed[games.option_count :][:BATCH]))

    async def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        self._player = next_of(list(self._players), self._player, event.step)
        await self.restyle()
        self._judge()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_open(review=reader(self._listed[event.option_index]) is not None)

    def action_open(self, review: bool) -> None:
        self.choose("#games")
        outline = self._listed[self.query_one(Choices).highlighted or 0]
        if review and reader(outline) is None:
            self.notify(_("You only watched this game, so it has no review."))
            return
        try:
            record = records.load(self._outlines[outline])
            self.post_message(LookBack(for_review(record) if review else record, review))
        except Failure as trouble:
            self.notify(str(trouble), severity="warning", markup=False)
