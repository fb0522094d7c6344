"""A session as JSON, for the table that a notebook and the server both show."""

from __future__ import annotations

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import asdict
from traceback import walk_tb
from typing import Any

from linmodseq._rules.rules import Rules
from linmodseq._support.errors import LinmodseqError, RuleError
from linmodseq.games._card_game.blame import is_designers
from linmodseq.games._core.about import rules_in
from linmodseq.games._core.controls import Controls, as_meld
from linmodseq.games._play import members
from linmodseq.games._play.dealt import DealtSession
from linmodseq.games._play.scene import Json, Scene, card_back, story_of
from linmodseq.games._play.session import BotTask, Event

_FEWEST_RECALLED = 8
_LOGGER = logging.getLogger("linmodseq")

_LONGEST_TEXT = 2000
_MOST_CARDS = 500


def on_a_thread(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


class BrowserTable:
    """Gives each person what they may see, obeys their messages, and keeps the bots moving.

    Any thread may call any method. None waits for a bot, though each may run the game's own code,
    so an event loop should call them on a worker thread. A host:

    1. calls `start` once, which starts the session, and `close` when it stops;
    2. serves ``page_files.script()`` as an ES module, and ``page_files.stylesheet()``;
    3. sends a person `show` of their seat when they connect, and again after each call of the
       function that it gave to `watch`;
    4. passes each message from that person's page to `receive`, and sends back the reply.

    The host alone decides which seat a connection is; people have the seats below
    ``session.people``. The page mounts the table with a function that carries messages::

        import { mount } from "./table.js";
        const table = mount(element, async (message) => reply);  // rejects if it was not sent
        table.show(shown);            // with each result of show(seat), in order
        table.setConnected(false);    // and true once it is back

    The module fetches nothing, and needs no inline script or style. The element may be a
    ``<body>``, which the table then fills.

    Args:
        session: not yet started. Nothing else may use it from here on.
        pace: the least time, in seconds, that the table stays still before a bot moves.
        run: runs a bot's or a hint's work, which blocks. By default, on a new daemon thread.
        shows_faults: whether the players read an error in the game's or a bot's code. As it may
            name hidden cards, by default it goes only to the logger ``linmodseq``.
        color: whether each digit has its colour, and wild cards are marked.
    """

    def __init__(
        self,
        session: DealtSession,
        *,
        pace: float = 1.1,
        run: Callable[[Callable[[], None]], object] = on_a_thread,
        shows_faults: bool = False,
        color: bool = False,
    ) -> None:
        self.session, self._color = session, color
        self._pace, self._run, self._shows_faults = pace, run, shows_faults
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._watchers: list[Callable[[], object]] = []
        self._jobs: list[Callable[[], None]] = []
        self._report: Callable[[str], object] | None = None
        self._has_news = False
        self._forget()

    def start(self, report: Callable[[str], object] | None = None) -> None:
        """Save the first state, and set a bot going if it is first to move.

        ``report`` is called after each save, before a page shows the move, with any news of the
        saved file or else an empty string.
        """
        with self._changing():
            self._report = report
            self._moved(self.session.start()[:-1])  # the last is the terminal's greeting

    def close(self) -> None:
        """Refuse all further moves, those of a thinking bot included."""
        with self._lock:
            self._closed.set()

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call a function after each change, on any thread. Return a function that stops this."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def show(self, seat: int) -> Json:
        """Return all that a person's page draws, as JSON. It holds nothing hidden from them."""
        if not 0 <= seat < self.session.people:
            raise LinmodseqError(f"no person has seat {seat}")
        with self._lock:
            if seat not in self._shown:
                self._shown[seat] = self._describe(seat)
            is_asked = self._is_asked(seat)
            return self._shown[seat] | {
                "hint": self._hint if is_asked else None,
                "notice": self._notice,
                "is_stuck": self._is_stuck,
            }

    def receive(self, seat: int, message: object) -> Json:
        """Obey a message, given as parsed JSON, and return the reply for that person alone.

        It never raises. A refusal changes nothing, and its reply is ``{"refused": reason}``.
        """
        if not is_well_formed(message):
            return {"refused": "that message is malformed"}
        assert isinstance(message, dict)
        with self._changing():
            try:
                self._check(seat, message)
                return self._obey(message)
            except Exception as error:
                is_refusal = isinstance(error, LinmodseqError) and not _is_designers(error)
                return {"refused": str(error) if is_refusal else self._fault("the game", error)}

    def _forget(self) -> None:
        """Drop all that belonged to the last state."""
        self._version = secrets.token_hex(8)  # a count would repeat after a restart
        self._moved_at = time.monotonic()
        self._shown: dict[int, Json] = {}
        self._controls: Controls | None = None
        self._hint: Json | None = None
        self._hinted: Any = None
        self._notice, self._is_stuck = "", False

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock; and once it is released, tell the watchers and start any work."""
        with self._lock:
            yield
            jobs, has_news = self._jobs, self._has_news
            self._jobs, self._has_news = [], False
        for watcher in list(self._watchers) if has_news else ():
            try:
                watcher()
            except Exception:  # one lost page must not stop the bots
                _LOGGER.exception("could not show the table")
        for job in jobs:
            self._run(job)

    def _moved(self, events: Sequence[Event]) -> None:
        self._forget()
        self._notice = " ".join(event.text for event in events if event.kind != "move")
        if self._report:
            self._report(" ".join(e.text for e in events if e.kind in ("saved", "unsaved")))
        self._has_news = True
        self.session.recall(_FEWEST_RECALLED)
        if task := self.session.bot_task():
            version = self._version
            self._jobs.append(lambda: self._move_bot(task, version))

    def _is_asked(self, seat: int) -> bool:
        state = self.session.state
        return not state.is_over and bool(state.player == seat)

    def _asked_controls(self) -> Controls:
        self._controls = self._controls or self.session.controls(self.session.state)
        return self._controls

    @property
    def _rules(self) -> Rules | None:
        return rules_in(getattr(self.session.state, "game", None))

    def _describe(self, seat: int) -> Json:
        session, scene = self.session, Scene(self._rules, self._color)
        state, view, seats = session.state, session.state.view(seat), len(session.names)
        shown = {
            "version": self._version,
            "seat": seat,
            "player": None if state.is_over else int(state.player),
            "people": session.people,
            "names": session.names,
            "sides": [int(side) for side in getattr(session.game, "sides", range(seats))],
            **story_of(session, view),
            **scene.of(view, seat),
            "faces": scene.faces,
            "back": card_back(),
            "can_undo": session.people == 1 and session.can_take_back,
            "can_hint": members.hinting_bot(session.game) != "search" or hasattr(view, "sample"),
            "can_deal": hasattr(session.game, "start"),
            "controls": None,
        }
        if self._is_asked(seat):
            controls = self._asked_controls()
            shown["controls"] = {
                "picking": controls.picking,
                "offers": [asdict(controls.offer(move)) for move in controls.moves],
                "forms": [asdict(form) for form in controls.forms()],
            }
        return shown

    def _check(self, seat: int, message: Json) -> None:
        session, kind = self.session, message["type"]
        if self._closed.is_set() or not 0 <= seat < session.people:
            raise RuleError("this table is closed")
        if message["version"] != self._version:
            raise RuleError("the table has changed since you clicked")
        if kind == "undo":
            if session.people > 1:
                raise RuleError("a move can be taken back only if everyone else is a bot")
        elif kind == "again":
            if not session.state.is_over:
                raise RuleError("this game is not over yet")
            if not hasattr(session.game, "start"):
                raise RuleError("this state does not say which game to deal")
        elif kind == "retry":
            if not self._is_stuck:
                raise RuleError("no bot is stuck")
        else:
            session.check_may_move(seat)

    def _obey(self, message: Json) -> Json:
        session = self.session
        match message["type"]:
            case "arrange":
                return self._arranged(message["groups"])
            case "hint":
                self._ask_for_hint()
            case "undo":
                self._moved(session.take_back())
            case "again":
                self._moved(session.deal_again())
            case "retry":
                session.ask_bot_again()
                self._moved(())
            case _:
                self._moved(session.make_move(self._move_in(message)))
        return {}

    def _move_in(self, message: Json) -> Any:
        controls = self._asked_controls()
        forms = {form.verb: form for form in controls.forms()}
        form = forms.get(message.get("verb", ""))
        match message["type"]:
            case "typed":
                return members.read_move(self.session.state, message["text"])
            case "offer" if message["index"] < len(controls.moves):
                return controls.moves[message["index"]]
            case "follow" if self._hint and self._hint["offer"]:
                return self._hinted
            case "form" if form and not form.rearranges:
                if message["place"] in (form.places or [""]):
                    cards = controls.read(message["cards"])
                    return controls.move(form.verb, cards, message["place"], message["words"])
            case "melds" if form and form.rearranges:
                rules = self._rules
                melds = [as_meld(rules, controls.read(group)) for group in message["groups"]]
                return controls.move(form.verb, melds, "", "")
        raise RuleError("that move is not on offer")

    def _arranged(self, groups: list[list[str]]) -> Json:
        """Order each group of cards, and say whether it is a meld, without making a move."""
        controls, rules = self._asked_controls(), self._rules
        if not any(form.rearranges for form in controls.forms()):
            raise RuleError("the melds cannot be rearranged now")
        scene, melds = Scene(rules, self._color), []
        for group in groups:
            meld = as_meld(rules, controls.read(group))
            broken = rules.violations(meld) if rules else []
            melds.append(scene.meld(meld) | {"fault": broken[0].message if broken else ""})
        return {"melds": melds, "faces": scene.faces}

    def _ask_for_hint(self) -> None:
        if self._hint is None:
            task, version = self.session.hint_task(), self._version
            self._hint, self._has_news = {"offer": None}, True
            self._jobs.append(lambda: self._work_out_hint(task, version))

    def _work_out_hint(self, task: BotTask, version: str) -> None:
        result = _result_of(task)
        with self._changing():
            if version == self._version:
                self._has_news = True
                try:
                    self._hinted = result()
                    self._hint = {"offer": asdict(self._asked_controls().offer(self._hinted))}
                except Exception as error:
                    self._hint, self._notice = None, self._fault("the hint", error)

    def _move_bot(self, task: BotTask, version: str) -> None:
        result = _result_of(task)
        self._closed.wait(self._moved_at + self._pace - time.monotonic())
        with self._changing():
            if version == self._version and not self._closed.is_set():
                try:
                    unread = self._notice  # a bot moves too soon for people to have read it
                    self._moved(self.session.make_move(result()))
                    self._notice = self._notice or unread
                except Exception as error:
                    self._notice = self._fault("the bot's move", error)
                    self._is_stuck = self._has_news = True

    def _fault(self, subject: str, error: Exception) -> str:
        detail = error if isinstance(error, LinmodseqError) else f"{type(error).__name__}: {error}"
        if self._shows_faults:
            return f"There is an error in {subject}: {detail}"
        _LOGGER.error("There is an error in %s: %s", subject, detail)
        return f"There is an error in {subject}. The host can read it in their terminal."


def _result_of(task: BotTask) -> Callable[[], Any]:
    """Do the work now, and return a function that returns its move or raises its error."""
    future: Future[Any] = Future()
    try:
        future.set_result(task.work_out())
    except Exception as error:
        future.set_exception(error)
    return future.result


def _is_designers(error: Exception) -> bool:
    """Tell whether the engine is passing on an error from a `CardGame`'s own code."""
    frames = walk_tb(error.__cause__.__traceback__ if error.__cause__ else None)
    return any(is_designers(frame) for frame, _ in frames)


def _is_text(value: object) -> bool:
    # JSON can hold half of a surrogate pair, which a refusal that quoted it could not encode.
    is_short = isinstance(value, str) and len(value) <= _LONGEST_TEXT
    return is_short and not any("\ud800" <= each <= "\udfff" for each in str(value))


def _are_cards(value: object) -> bool:
    return isinstance(value, list) and 0 < len(value) <= _MOST_CARDS and all(map(_is_text, value))


def _are_groups(value: object) -> bool:
    are_lists = isinstance(value, list) and all(map(_are_cards, value))
    return are_lists and isinstance(value, list) and sum(map(len, value)) <= _MOST_CARDS


_FIELDS: dict[str, dict[str, Callable[[object], bool]]] = {
    "offer": {"index": lambda value: type(value) is int and value >= 0},
    "typed": {"text": _is_text},
    "form": {"verb": _is_text, "cards": _are_cards, "place": _is_text, "words": _is_text},
    "melds": {"verb": _is_text, "groups": _are_groups},
    "arrange": {"groups": _are_groups},
    "hint": {},
    "follow": {},
    "undo": {},
    "again": {},
    "retry": {},
}


def is_well_formed(message: Any) -> bool:
    if not isinstance(message, dict) or not _is_text(message.get("type")):
        return False
    if message["type"] not in _FIELDS:
        return False
    tests = {"type": _is_text, "version": _is_text, **_FIELDS[message["type"]]}
    return message.keys() == tests.keys() and all(tests[key](message[key]) for key in tests)
