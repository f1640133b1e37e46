"""What every phone sees, and what their taps become. It lives on the server's thread."""

import asyncio
import itertools
import json
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from companion.english import common, fuse
from companion.messages import Json, events
from companion.messages.effects import Ballot, Effect, Hush, Say, Show
from companion.messages.inputs import Chosen, Hold, Input, LookChosen, Press, RuleChosen, Seated, Typed
from companion.messages.views import FAILS, STANDS, View
from companion.support.errors import UserError
from companion.validation import values

CAPTIONS, SPEECH, MOMENTS = 3, 8, 8  # lines, lines and events
NO_NEWS = (events.Waiting, events.Offered, events.Device, events.Rule, events.Turn, events.Awarded, events.Screen)
LONGEST_TEXT = 200
OPEN_FOR = 6.0  # seconds after the first ballot, since some phones lie idle


class Poll:
    """A vote on a challenged word: one ballot a phone."""

    def __init__(self) -> None:
        self.ballots: dict[str, bool] = {}  # a phone may change its mind

    @property
    def tally(self) -> dict[str, int]:
        stands = sum(self.ballots.values())
        return {"stands": stands, "fails": len(self.ballots) - stands}

    @property
    def stands(self) -> bool:
        return self.tally["stands"] >= self.tally["fails"]

    def is_settled(self, phones: Collection[str]) -> bool:
        """Whether the phones that have not voted could no longer change the result."""
        waiting = len(set(phones) - self.ballots.keys())
        lead = self.tally["stands"] - self.tally["fails"]
        return lead >= waiting or lead + waiting < 0


class Hub:
    def __init__(self, post: Callable[[Input], None]) -> None:
        self.watchers: dict[asyncio.Event, str] = {}  # each open page, and its phone; a television has none
        self._post = post
        self._view = View()
        self._call: Json | None = None  # why the last thing that was said did nothing
        self._captions: deque[str] = deque(maxlen=CAPTIONS)
        self._speech, self._is_quiet = deque[str](maxlen=SPEECH), True  # since the box last fell silent
        self._speeches = 0  # tells a page that a speech is new, even if it is the same as the last
        self._moments = deque[Json](maxlen=MOMENTS)
        self._count = itertools.count(1)
        self._poll: Poll | None = None

    def state(self, phone: str) -> str:
        """Return all that a page shows, as JSON, so that one which missed an update has nothing to catch up on."""
        vote = self._poll and {**self._poll.tally, "mine": self._poll.ballots.get(phone)}
        ours: dict[str, object] = {"captions": list(self._captions), "call": self._call, "vote": vote}
        ours |= {"speech": list(self._speech), "speeches": self._speeches, "moments": list(self._moments)}
        return json.dumps(asdict(self._view) | ours)

    @contextmanager
    def watching(self, phone: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self.watchers[changed] = phone
        try:
            yield changed
        finally:
            del self.watchers[changed]

    def apply(self, effect: Effect) -> None:
        match effect:
            case Show(view):
                self._show(view)
            case Say(text):
                self._captions.append(text)
                if self._is_quiet:
                    self._speech.clear()
                    self._speeches += 1
                self._speech.append(text)
                self._is_quiet = False
            case Hush() | events.Quiet():
                self._is_quiet = True
            case Ballot(phone, stands) if self._poll:
                self._vote(self._poll, phone, stands)
            case events.Refused(word, reason):
                self._call = self._numbered(effect) | {"text": fuse.refusal(word, reason)}
            case events.NotUnderstood():
                self._call = self._numbered(effect) | {"text": common.NOT_UNDERSTOOD}
            case events.Command():
                self._call = None
            case events.Event() if not isinstance(effect, NO_NEWS):
                self._call = None
                self._moments.append(self._numbered(effect))
            case _:
                return
        self._tell_everyone()

    def obey(self, order: Json, phone: str) -> None:
        now, turn = time.monotonic(), order.get("turn")
        if not isinstance(turn, int | None):
            raise UserError("a turn is a whole number")
        match order:
            case {"do": "press" | "hold" as gesture}:
                self._post((Press if gesture == "press" else Hold)(now, phone=phone, turn=turn))
            case {"do": "say", "text": str(text)} if len(text) <= LONGEST_TEXT:
                self._post(Typed(now, text, phone=phone, turn=turn))
            case {"do": "choose", "intent": str(intent)}:
                if self._offers_intent(intent):  # a late tap is no error
                    self._post(Chosen(now, intent, phone=phone, turn=turn))
            case {"do": "rule", "rule": str(rule), "choice": str(choice)} if self._offers_rule(rule, choice):
                self._post(RuleChosen(now, rule, choice))
            case {"do": "seat", "players": list(names)}:
                self._post(Seated(now, values.players(names)))
            case {"do": "look", "player": str(player), "colour": str(colour)} if colour in self._view.colours:
                self._post(LookChosen(now, player, colour=colour))
            case {"do": "look", "player": str(player), "face": str(face)} if face in self._view.faces:
                self._post(LookChosen(now, player, face=face))
            case _:
                raise UserError("that is not something the box can do")

    def _show(self, view: View) -> None:
        if view.game != self._view.game:  # as when a clue comes unasked
            self._call = None
        self._view = view
        self._poll = (self._poll or Poll()) if view.voting else None

    def _numbered(self, event: events.Event) -> dict[str, object]:
        """The number tells a page that it is news, even if it is the same as the last."""
        return {**event.as_json(), "number": next(self._count)}

    def _offers_intent(self, intent: str) -> bool:
        return any(button.intent == intent for button in self._view.buttons)

    def _offers_rule(self, rule_id: str, choice: str) -> bool:
        return any(rule.id == rule_id and choice in rule.values for rule in self._view.rules)

    def _vote(self, poll: Poll, phone: str, stands: bool) -> None:
        if not poll.ballots:
            asyncio.get_running_loop().call_later(OPEN_FOR, self._close, poll)
        poll.ballots[phone] = stands
        if poll.is_settled([*filter(None, self.watchers.values())]):
            self._close(poll)

    def _close(self, poll: Poll) -> None:
        if poll is self._poll:
            self._poll = Poll()  # should the host be unable to take the result just now, the table votes again
            self._post(Chosen(time.monotonic(), STANDS if poll.stands else FAILS))
            self._tell_everyone()

    def _tell_everyone(self) -> None:
        for changed in self.watchers:
            changed.set()
