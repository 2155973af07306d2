"""The app: it owns the connection to a table, and shows the screen that the table calls for.

Screens are imported when they are first shown, which keeps the start short.
"""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, ClassVar, Literal, Self

from textual.binding import Binding, BindingType

from stirfry.client.model.button import requests
from stirfry.client.model.coach import Coach
from stirfry.client.model.keys import Key
from stirfry.client.model.route import calls_back, screen_for
from stirfry.client.model.table import Showing, TableModel
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected, Link, Notice, Offline
from stirfry.client.present.actions import is_private
from stirfry.client.store.settings import Preferences
from stirfry.client.text.evening import summary
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.parting import print_on_leaving
from stirfry.client.ui.messages import Call, Consult, Do, LookBack, Practise, Send
from stirfry.client.ui.screens.base import BaseScreen, Page, TooSmall
from stirfry.client.ui.screens.dialogs import Answer, LeaveQuestion, question_of, rename_question
from stirfry.client.ui.terminal import TerminalApp
from stirfry.protocol.coaching import Coaching
from stirfry.protocol.events import Abandoned, Started
from stirfry.protocol.history import reader
from stirfry.protocol.messages import TAUNTS, Chat, Leave, Record, Request, Update
from stirfry.protocol.view import Phase


class StirFry(TerminalApp):
    """`begin` shows the first screen, or connects."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"taunt('{taunt}')", priority=True)
        for key, taunt in zip(Key.TAUNT.names, TAUNTS, strict=False)
    ]

    def __init__(
        self,
        prefs: Preferences,
        begin: Callable[[Self], object] | None = None,
        coaching: Callable[[], Coaching] | None = None,
    ) -> None:
        super().__init__(prefs)
        self._coach = Coach(coaching) if coaching else None
        self.table = TableModel()
        self.link: Link | None = None
        self.showing: Showing | None = None
        self._begin: Callable[..., object] | None = begin
        self._leaving = False
        self._has_waited = False  # For a seat, since the last deal.
        self._with_podium = False  # Whether to show the podium before the app ends.

    def on_mount(self) -> None:
        if self._begin:
            self._begin(self)

    def launch(self) -> Sequence[str]:
        """Print the standings at the end. A signal closes a hosted table; a crash does not."""
        try:
            return super().launch()
        finally:
            if self.signalled and isinstance(self.link, Connection) and self.link.hosting:
                self.link.close_now()
            if self.showing and self.table.room.evening:
                print_on_leaving("\n".join(summary(self.table.room.evening.closing)))

    # The connection

    def connect(self, link: Link) -> None:
        self.link, self.table, self.showing = link, TableModel(), None
        self.run_worker(self._listen(link), group="link", exclusive=True)

    async def _listen(self, link: Link) -> None:
        """Notices go through the app's queue, so that none reaches a half-built screen."""

        def hear(notice: Notice) -> None:
            self.call_later(self._hear, notice)

        try:
            await link.run(hear)
        except Disconnected as error:
            if not self._leaving:
                self.link = None
                self.call_later(self.disconnected, error)
                return
        self.call_later(self._end)

    def disconnected(self, error: Disconnected) -> None:
        self.failure, self._with_podium = str(error), error.code == "closed"
        self._end()

    def _end(self) -> None:
        if self._with_podium and self.table.room.evening:
            from stirfry.client.ui.screens.podium import FarewellScreen

            self.link = None
            self.table.close()
            self.show(FarewellScreen(self.table))
        else:
            self.exit()

    def action_carry_on(self) -> None:
        if isinstance(self.link, Connection):
            self.link.carry_on()

    def action_join_other(self) -> None:
        if isinstance(self.link, Connection):
            self.table.forget_games()
            self.link.join_other()

    def send(self, request: Request) -> None:
        if self.link and not self.link.send(request):
            self.notify(_("Not sent: the host is out of reach."), severity="warning")

    def on_send(self, message: Send) -> None:
        self.send(message.request)

    async def on_do(self, message: Do) -> None:
        """What an action `opens` is the name of one of the app's actions."""
        action = message.action
        if action.asks:
            await self.push_screen(question_of(action, action.asks, self.post_message))
        elif action.opens:
            await self.run_action(action.opens)
        for request in requests(action):
            self.send(request)

    def action_taunt(self, taunt: str) -> None:
        self.send(Chat(TAUNTS[taunt], taunt))

    def _hear(self, notice: Notice) -> None:
        table = self.table
        if table.outage:
            self.on_call(Call(""))
        table.hear(notice)
        if self._leaving or not self.is_running:
            return
        was_hosting = table.hosting
        table.hosting = isinstance(self.link, Connection) and self.link.hosting and table.online
        if was_hosting and not table.hosting and isinstance(self.screen, LeaveQuestion):
            self.ask(None)  # It asks about a table that is gone.
        # While the winning dish is left to be seen, the next game's seats are not shown.
        if not (table.dish_is_up and table.view.phase is Phase.LOBBY):
            for screen in self.screen_stack:
                if isinstance(screen, BaseScreen) and screen.is_mounted:
                    screen.hear(notice)
        self.follow(notice)

    def notify(self, message: str, **options: Any) -> None:
        """A toast would cover the scores, so during a game the table's screen shows the text."""
        if self.table.view.playing and not isinstance(self.screen, Page):
            self.table.notices.append(message)
            if isinstance(self.screen, BaseScreen):
                self.screen.call_later(self.screen.redraw)
        else:
            super().notify(message, **options)

    # Which screen

    def follow(self, notice: Notice) -> None:
        """Show the screen that the table calls for, after this notice."""
        table = self.table
        if isinstance(notice, Update):
            self._follow_update(notice)
        elif isinstance(notice, Offline) and notice.offer:
            self.on_call(Call(_("Carry on here"), ring=True))
        elif table.result and notice is table.result:
            self._store(table.result)
            self._show(again=not table.dish_is_up)  # An earlier game's recap may be showing.
        elif isinstance(notice, Record) and reader(notice):  # It ended while the player was away.
            self._store(notice)

    def _follow_update(self, update: Update) -> None:
        if self.showing is None:
            self.joined()
        if Abandoned() in update.events:
            self.notify(_("The owner ended the game early."))
        elif any(isinstance(event, Started) for event in update.events):
            self.clear_notifications()
            if update.view.me and self._has_waited and self.showing != "table":
                self.bell()  # The table's own screen would ring, if it were showing.
                self.table.notices.append(_("You are dealt in!"))
            self._has_waited = False
        self._has_waited |= self.table.room.queued > 0
        while self.table.notices and not update.view.playing:
            self.notify(self.table.notices.pop(0), timeout=15, markup=False)
        if calls_back(update) and any(isinstance(each, Page) for each in self.screen_stack[2:]):
            self.call_next(self.uncover)
        self._show()

    def joined(self) -> None:
        """The table has let us in. Remember the name, since a stored seat is found by it."""
        if not self.prefs.name:
            self.remember(name=self.table.room.you)

    def _store(self, record: Record) -> None:
        from stirfry.client.store import records

        try:
            records.store(record)
        except Failure as trouble:
            self.notify(str(trouble), severity="warning", timeout=15, markup=False)

    def on_game_seen(self) -> None:
        self.game_seen()

    def game_seen(self) -> None:
        self.table.dish_is_up = False
        self._show()

    def _show(self, again: bool = False) -> None:
        kind = screen_for(self.table)
        if kind == self.showing and (kind == "table" or not again):
            return
        first, self.showing = self.showing is None, kind
        if kind == "table":
            from stirfry.client.model.play import Play
            from stirfry.client.ui.screens.table import TableScreen

            self.show(TableScreen(Play(self.table)))
        elif kind == "recap" and self.table.record:
            from stirfry.client.ui.screens.recap import RecapScreen

            self.show(RecapScreen(self.table, self.table.record))
        elif kind == "podium":
            from stirfry.client.ui.screens.podium import PodiumScreen

            self.show(PodiumScreen(self.table))
        else:
            from stirfry.client.ui.screens.lobby import LobbyScreen

            self.show(LobbyScreen(self.table, first))
            self.set_timer(0.5, self._load_table_screen)

    def _load_table_screen(self) -> None:
        """Import it while people gather, so that the deal appears at once."""
        self.run_worker(lambda: import_module("stirfry.client.ui.screens.table"), thread=True)

    def action_go(self, kind: Showing) -> None:
        """Between games, each player chooses their own screen."""
        self.table.wish = kind
        self.game_seen()

    async def action_help(self) -> None:
        from stirfry.client.ui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.screen.action_back()
        elif isinstance(self.screen, Page):
            await self.push_screen(HelpScreen(self.table, self.screen.help_rows))

    async def action_invite(self) -> None:
        from stirfry.client.ui.screens.invite import InviteScreen

        view = self.table.view
        if not (view.window and view.seat in view.window.waiting):
            await self.push_screen(InviteScreen(self.table))

    async def action_people(self) -> None:
        """Between games, the table's menu is a page. It lists the people too."""
        from stirfry.client.ui.screens.table_menu import TableMenuScreen

        if isinstance(self.screen, TableMenuScreen):
            self.screen.action_back()
        else:
            await self.push_screen(TableMenuScreen(self.table))

    async def action_house_rules(self) -> None:
        from stirfry.client.ui.screens.house_rules import HouseRulesScreen

        await self.push_screen(HouseRulesScreen(self.table))

    async def action_rename(self) -> None:
        await self.push_screen(rename_question(self.table, self.post_message))

    async def action_settings(self) -> None:
        from stirfry.client.ui.screens.settings import SettingsScreen

        await self.push_screen(SettingsScreen(self.table, self.prefs))

    def on_consult(self, message: Consult) -> None:
        if self._coach:
            message.start(self._coach)

    def on_practise(self, message: Practise) -> None:
        from stirfry.client.ui.screens.practice import PracticeScreen

        if not self.table.view.playing:
            self.ask(PracticeScreen(self.table, message.course, message.notebook))

    def action_practise(self, daily: bool) -> None:
        from stirfry.client.model.drills import Drills, Notebook, StoredDaily

        notebook = Notebook()
        self.post_message(Practise((StoredDaily if daily else Drills)(notebook), notebook))

    async def on_look_back(self, message: LookBack) -> None:
        from stirfry.client.ui.screens.replay import ReplayScreen
        from stirfry.client.ui.screens.review import ReviewScreen

        if self.table.view.playing:  # The next game was dealt just as they asked.
            return
        if message.review:
            await self.push_screen(ReviewScreen(self.table, message.record))
        else:
            await self.push_screen(ReplayScreen(self.table, message.record, message.at))

    async def action_games(self) -> None:
        """Open "Your games", or go back to it if it is open beneath this screen."""
        from stirfry.client.ui.screens.games import GamesScreen

        if beneath := [each for each in self.screen_stack if isinstance(each, GamesScreen)]:
            beneath[0].pop_until_active()
        else:
            await self.push_screen(GamesScreen(self.table, self.prefs.name))

    # Leaving

    async def action_quit(self) -> None:
        """Ask first, if anything could be lost. A second press leaves, and closes a table here."""
        if isinstance(self.screen, TooSmall):  # Nobody could read the question.
            self.leave()
        elif isinstance(self.screen, LeaveQuestion) or not (question := self._leave_question()):
            self.leave("close")
        else:
            await self.push_screen(question)

    def _leave_question(self) -> LeaveQuestion | None:
        view, room, link = self.table.view, self.table.room, self.link
        people = sum(player.connected and not player.is_hosts_bot for player in view.players)
        # A host who is alone may press Ctrl+C to copy the address, so they are asked too.
        is_shared = people + room.watching > 1 or room.web_port or not is_private(room)
        if link is None or (
            isinstance(link, Connection) and link.hosting and not self.table.online
        ):
            return None
        if self.table.hosting and is_shared:
            text = N_("This table runs on your computer. Should it close when you leave?")
            answers = [
                Answer(N_("Close it for all"), "1", self._close_for_all),
                Answer(N_("Leave it running"), "2", self.leave),
            ]
            if room.heirs:
                text = N_("This table runs on your computer. You can hand it over to {name}.")
                hand_over = partial(self.leave, "hand over")
                answers.insert(0, Answer(N_("Hand the table over"), Key.YES, hand_over))
        elif view.playing and view.seat is not None:
            text = N_("Leave this game? You can come back to your seat.")
            answers = [Answer(N_("Leave"), Key.YES, partial(self.leave, "close"))]
        else:
            return None
        heir = room.heirs[0].name if room.heirs else ""
        answers.append(Answer(N_("Stay"), Key.NO))
        return LeaveQuestion(N_("Leave"), lambda: _(text).format(name=heir), answers)

    def _close_for_all(self) -> None:
        self._with_podium = True
        self.leave("close")

    def leave(self, table_here: Literal["keep", "close", "hand over"] = "keep") -> None:
        """Say goodbye, and end. `table_here` is what becomes of a table on this computer."""
        link = self.link
        if link is None:
            self.exit()
        elif not self._leaving:
            self._leaving = True
            if table_here == "keep" or not (isinstance(link, Connection) and self.table.hosting):
                link.send(Leave())
            elif table_here == "hand over":
                link.hand_over()
            else:
                link.close_table()


def play_hosted(
    link: Connection,
    prefs: Preferences,
    notice: str | None = None,
    coaching: Callable[[], Coaching] | None = None,
) -> None:
    """Seat the hosting player."""

    def begin(app: StirFry) -> None:
        app.connect(link)
        if notice:
            app.table.notices.append(notice)

    StirFry(prefs, begin, coaching).launch()
