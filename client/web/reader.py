"""The host's half of one page: it presents the table for that reader, and sends what changed."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

import trio
from msgspec.structs import replace

from stirfry.client.present import evening, tips
from stirfry.client.present.blocks import Blocks
from stirfry.client.present.moves import Turn
from stirfry.client.present.news import told
from stirfry.client.present.panels import panel
from stirfry.client.present.scene import Scene, Told
from stirfry.client.present.situation import Heard, Situation, played
from stirfry.client.present.tv.whole import big_screen
from stirfry.client.present.whole import present
from stirfry.client.text.game import refusal_line
from stirfry.client.text.i18n import LANGUAGES, speaking
from stirfry.client.web.aside import FIRST_REV, Aside, Asides
from stirfry.client.web.desk import Desk
from stirfry.client.web.errands import Errands
from stirfry.client.web.past import Past
from stirfry.client.web.redraws import Redraw, Redraws, Shown
from stirfry.protocol import messages as wire
from stirfry.protocol.events import Event, Talk
from stirfry.protocol.framing import encode
from stirfry.protocol.page import AskCoach, Choose, Display, PageRequest, Seek, StepAside, Visit
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Phase

LOG_LINES = 500  # The most that a page is sent on joining.
REST = 0.05  # Seconds between two answers to `display`, so that no page can keep the host busy.


class Reader:
    def __init__(self, display: Display, visit: Visit, asides: Asides, desk: Desk) -> None:
        self._display, self._visit = _checked(display), visit
        self.errands = Errands(desk, visit, self._show_errand)
        self._asides = {**asides, **self.errands.asides}
        self._aside: Aside | None = None
        self._aside_name: str | None = None  # None until the bookmark has been looked at.
        self._wished = self._display  # It takes effect at the next `work`.
        self._heard = Heard()
        self._record: wire.Record | None = None
        self._past = Past()
        self._hint: wire.Hint | None = None
        self._asked: dict[type, object] = {}  # What the last hint and review were asked for.
        self._farewell: Blocks = ()
        self._redraws = Redraws()
        self._next: Redraw | None = None  # It is due, and lacks only its changes.
        self._frames = b""
        self._wake = trio.Event()

    @property
    def _now(self) -> Situation:
        heard, coaching = self._heard, (self._past.review_of(self._record), self._hint)
        known = heard.view, heard.room, heard.log, self._record
        return Situation(*known, *coaching, self._display, self.errands.studies)

    @property
    def _on_screen(self) -> Situation:
        return self._aside.situation(self._display) if self._aside else self._now

    def hear(self, message: wire.HostMessage) -> None:
        with speaking(self._display.language):
            match message:
                case wire.Update():
                    self._update(message)
                case wire.Record():
                    self._record = message
                    self._wake.set()  # The list of games may be open.
                case wire.Reviewed():
                    self._past.reviews[message.game] = message
                    self.errands.hear(message)
                case wire.Hint():
                    self._hint = message
                case wire.Refused():
                    self._refused(message)
                    return
                case _:
                    self._frames += encode(message)
                    return
        self._change()
        if self._question():
            self._wake.set()

    def _update(self, update: wire.Update) -> None:
        heard = self._heard
        if update.view.phase is Phase.LOBBY and heard.view.phase is Phase.OVER:
            self._frames = self.frames()  # The win has to reach the stage before the seats change.
        if update.view.playing:
            self._record = None
        afresh = heard.apply(update)
        if self._aside and self._now.dealt_in:
            self._frames, self._aside, afresh = self.frames(), None, True
            self._wake.set()
        news = heard.news_in(update)
        events = (each for each in news if not self._aside or isinstance(each, Talk))
        self._tell(self._now, events, afresh=afresh or bool(update.chat))

    def _tell(self, now: Situation, events: Iterable[Event], afresh: bool = False) -> None:
        earlier = self._next and self._next.news
        news = (*(earlier or ()), *(told(now, event) for event in events))
        if afresh:
            self._tell_history(without=news)
        self._change(news=news)

    def _tell_history(self, without: tuple[Told, ...] = ()) -> None:
        """Send the log and the talk whole, up to the news that is still to be told."""
        now, heard, talking = self._on_screen, self._heard, sum(each.talk for each in without)
        log = now.log[: max(0, len(now.log) - len(without) + talking)][-LOG_LINES:]
        talk: list[Talk] = list(heard.talk)[: max(0, len(heard.talk) - talking)]
        self._change(log=tuple(told(now, event) for event in log))
        if self._redraws.shown is None or not without:
            self._change(talk=tuple(told(self._now, event) for event in talk))

    def _refused(self, refused: wire.Refused) -> None:
        if refused.reason == Reason.CLOSED and self._redraws.shown:
            self._farewell = evening.farewell(self._now)
            self._change()
        self._frames = self.frames() + encode(replace(refused, text=refusal_line(refused)))

    def _change(self, **fields: object) -> None:
        self._next = replace(self._next or Redraw(), **fields)

    def frames(self) -> bytes:
        frames, self._frames = self._frames, b""
        redraw, self._next = self._next, None
        return frames + self._redraws.frame(self._present(), redraw) if redraw else frames

    def _present(self) -> Shown:
        now, language, farewell = self._now, self._display.language, self._farewell
        if self._display.screen:
            return Shown(Scene(""), None, farewell, big_screen(now, language, bool(farewell)))
        scene, name = present(now, language), self._display.panel
        with speaking(language):
            opened = self._past.panel(now) or panel(self._on_screen if name == "log" else now, name)
            scene = self._aside.over(scene, self._display) if self._aside else scene
        return Shown(scene, opened, farewell)

    def ask(self, request: PageRequest) -> None:
        if isinstance(request, Display):
            self._wished = _checked(request)
            self._wake.set()
        elif isinstance(request, Seek):
            if self._past.replay:
                self._past.replay.jump(request.to)
                self._change()
                self._wake.set()
        elif isinstance(request, StepAside):
            self._step_aside(request.name)
        elif isinstance(request, AskCoach) and request.do == "retry":
            self._step_aside("retry", f"{request.event} {request.game}")
        elif isinstance(request, AskCoach):
            self.errands.ask(request)
        elif isinstance(request, Choose | wire.Move | wire.Shown) and request.rev >= FIRST_REV:
            self._play_aside(request)
        elif isinstance(request, Choose):
            self._visit.request(_move(self._now, request))
        else:
            self._visit.request(request)

    def _step_aside(self, name: str, place: str = "") -> None:
        """Open a private screen or, with no name, go back to the table. Raises Refusal."""
        if name and name not in self._asides:
            raise Refusal(Reason.UNKNOWN)
        if name and self._now.dealt_in:
            raise Refusal(Reason.DEALT_IN)
        if name:
            self._visit.admit_learner()
        elif not self._aside:
            return
        self._aside_name = name
        self._aside = self._asides[name](self._heard.room.you, place) if name else None
        self._show_aside(afresh=True)

    def _play_aside(self, request: Choose | wire.Move | wire.Shown) -> None:
        """A tap that comes after its screen has gone is dropped."""
        aside = self._aside
        if aside is None or request.rev != aside.heard.view.rev or isinstance(request, wire.Shown):
            return
        if not isinstance(request, Choose):
            aside.play(request)
        elif aside.buttons():
            aside.press(request.action)
        else:
            aside.play(_move(self._on_screen, request))
        self._show_aside()

    def _show_aside(self, afresh: bool = False) -> None:
        news = self._aside.news if self._aside else []
        with speaking(self._display.language):
            self._tell(self._on_screen, news, afresh)
        news.clear()
        self._keep_bookmark()
        self._wake.set()

    def _show_errand(self) -> None:
        if self._aside:
            self._show_aside(afresh=True)
        self._change()
        self._wake.set()

    def _keep_bookmark(self) -> None:
        """On a new connection, first go back to where it was."""
        if self._aside_name is None:
            self._aside_name = ""
            with suppress(Refusal):
                self._step_aside(*self._visit.bookmark.split(" ", 1))
        self._visit.bookmark = f"{self._aside_name} {self._aside.place}" if self._aside else ""

    def _question(self) -> wire.AskHint | wire.AskReview | None:
        """What the page's scene needs from the coach, if that has not been asked for yet."""
        view, record = self._heard.view, self._past.record or self._record
        if record and self._asked.get(wire.AskReview) != record.game:
            return wire.AskReview(record.game) if played(record) or self._display.screen else None
        if self._asked.get(wire.AskHint) == view.rev:
            return None
        wanted = self._display.panel == "hint" or (
            self._display.tips is not None and tips.wants_hint(self._now)
        )
        return wire.AskHint() if wanted and self._now.may(wire.AskHint()) else None

    async def run(self) -> None:
        self._keep_bookmark()
        if self._display.panel:
            self._wake.set()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.errands.run)
            while True:
                await self._wake.wait()
                self._wake = trio.Event()
                self.work()
                await trio.sleep(REST)

    def work(self) -> None:
        """Answer the page's last `display`, and put its questions to the coach."""
        old, self._display = self._display, self._wished
        if self._redraws.shown and self._display != old:
            self._change()
        if self._redraws.shown and self._display.language != old.language:
            with speaking(self._display.language):
                self._change(news=None)
                self._tell_history()
        if self._redraws.shown or self._next:
            self._keep_bookmark()
        if self._past.open(self._display.panel, self._visit) and self._redraws.shown:
            self._change()
        if question := self._question():
            self._asked[type(question)] = getattr(question, "game", self._heard.view.rev)
            self._visit.request(question)
        self._visit.flush()


def _move(now: Situation, chosen: Choose) -> wire.TurnMove:
    """Raises Refusal."""
    if chosen.rev != now.view.rev or not Counter(chosen.cards) <= Counter(now.view.hand):
        raise Refusal(Reason.STALE)
    return Turn(now).request(chosen.action, chosen.cards)


def _checked(display: Display) -> Display:
    return display if display.language in LANGUAGES else replace(display, language="en")
