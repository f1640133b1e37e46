"""What every phone sees, and what their taps become. It lives on the server's thread."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from companion import values
from companion.errors import UserError
from companion.host import phrases
from companion.host.effects import Effect, Json, Report, Say, Show
from companion.host.inputs import Chosen, Hold, Input, Press, RuleChosen, Seated, Typed
from companion.host.lines.bomb import REFUSALS, WORD_FAILS, WORD_STANDS
from companion.host.lines.common import NOT_UNDERSTOOD
from companion.host.view import BombView, View
from companion.screen.poll import OPEN_FOR, Poll
from companion.words.talk import core

CAPTIONS = 3
LONGEST_TEXT = 200


class Hub:
    def __init__(self, post: Callable[[Input], None]) -> None:
        self.watchers: dict[asyncio.Event, str] = {}  # each open page, and its phone
        self._post = post
        self._view, self._call = View(), ""
        self._captions: deque[str] = deque(maxlen=CAPTIONS)
        self._poll: Poll | None = None

    def state(self, phone: str) -> str:
        """The whole picture every time, so a page that missed something has nothing to catch up on."""
        vote = self._poll and {**self._poll.tally, "mine": self._poll.ballots.get(phone)}
        choices = [label for label in self._view.choices if label not in (WORD_STANDS, WORD_FAILS)]
        ours = {"choices": choices, "captions": list(self._captions), "call": self._call, "vote": vote}
        return json.dumps(asdict(self._view) | ours)

    @contextmanager
    def watching(self, phone: str) -> Iterator[asyncio.Event]:
        self.watchers[changed := asyncio.Event()] = phone
        try:
            yield changed
        finally:
            del self.watchers[changed]

    def apply(self, effect: Effect) -> None:
        match effect:
            case Show(view):
                self._view = view
                is_challenged = isinstance(view.game, BombView) and view.game.challenged
                self._poll = (self._poll or Poll()) if is_challenged else None
            case Say(text):
                self._captions.append(text)
                self._call = ""
            case Report({"event": "refused", "word": word, "reason": reason}):
                self._call = f'"{word}" {REFUSALS[reason]}'
            case Report({"event": "not_understood"}):
                self._call = NOT_UNDERSTOOD
            case _:
                return
        self._tell_everyone()

    def obey(self, order: Json, phone: str) -> None:
        now = time.monotonic()
        is_voting = WORD_STANDS in self._view.choices
        match order:
            # Every way that a phone could settle the vote is only its own ballot.
            case {"do": "press" | "hold" as gesture} if is_voting:
                self._vote(phone, stands=gesture == "press")
            case {"do": "say", "text": str(text)} if is_voting and core(text) in (*phrases.STANDS, *phrases.FAILS):
                self._vote(phone, stands=core(text) in phrases.STANDS)
            case {"do": "press"}:
                self._post(Press(now))
            case {"do": "hold"}:
                self._post(Hold(now))
            case {"do": "say", "text": str(text)} if len(text) <= LONGEST_TEXT:
                self._post(Typed(now, text))
            case {"do": "choose", "label": str(label)} if label not in (WORD_STANDS, WORD_FAILS):
                self._post(Chosen(now, label))
            case {"do": "rule", "rule": str(rule), "choice": str(choice)}:
                self._post(RuleChosen(now, rule, choice))
            case {"do": "seat", "players": list(names)}:
                self._post(Seated(now, values.players(names)))
            case {"do": "vote", "stands": bool(stands)}:
                self._vote(phone, stands)
            case _:
                raise UserError("that is not something the box can do")

    def _vote(self, phone: str, stands: bool) -> None:
        if (poll := self._poll) is None:
            raise UserError("there is no vote just now")
        if not poll.ballots:
            asyncio.get_running_loop().call_later(OPEN_FOR, self._close, poll)
        poll.ballots[phone] = stands
        if poll.is_settled(self.watchers.values()):
            self._close(poll)
        self._tell_everyone()

    def _close(self, poll: Poll) -> None:
        if poll is self._poll:
            self._poll = Poll()  # should the host be unable to take the result just now, the table votes again
            self._post(Chosen(time.monotonic(), WORD_STANDS if poll.stands else WORD_FAILS))
            self._tell_everyone()

    def _tell_everyone(self) -> None:
        for changed in self.watchers:
            changed.set()
