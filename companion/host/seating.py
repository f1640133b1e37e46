"""Finding out who is playing, and in what order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.english import common, names
from companion.english.counting import head_count
from companion.host.catalogue import Kind
from companion.host.naming import NameQuestion
from companion.host.questions import Asking, Choice, naming, never_mind, yes_or_no
from companion.host.roster import Roster
from companion.host.stage import Action, Scene, Stage
from companion.messages.inputs import Heard


class Seating:
    def __init__(
        self, stage: Stage, kind: Kind, then: Callable[[Sequence[str], bool], object], back: Callable[[], object]
    ) -> None:
        """`then` gets the players, and whether their names have just been read out."""
        self._stage, self._kind, self._then, self._back = stage, kind, then, back

    def begin(self) -> None:
        named, last = self._stage.evening.options.players, self._stage.evening.last_players
        most = self._kind.player_counts[-1]
        is_same_circle = any([*last[n:], *last[:n]] == list(named) for n in range(len(last)))
        if 0 < len(named) <= most and not is_same_circle:
            self._check(common.these_players(named), named, partial(self._ask_youngest_of, named))
        elif 0 < len(last) <= most:
            self._check(common.same_players(last), last, partial(self._then, last, True))
        else:
            self._stage.say(self._limits if max(len(named), len(last)) > most else "")
            self._ask_how_many()

    def roster(self, players: Sequence[str]) -> Roster:
        def check(changed: Sequence[str]) -> None:
            if len(changed) > self._kind.player_counts[-1]:
                self._stage.say(self._limits)
            else:
                self._check(common.these_players(changed), changed, partial(self._then, changed, True))

        return Roster(
            self._stage,
            players,
            (),
            common.SEAT_COLOURS,
            join=lambda joiners: check([*players, *joiners]),
            leave=lambda leavers: check([player for player in players if player not in leavers]),
            cannot_join=self._limits if len(players) >= self._kind.player_counts[-1] else "",
            most_leavers=len(players) - 1,
            too_few=self._limits,
        )

    @property
    def _limits(self) -> str:
        return common.for_how_many(self._kind.command.label, self._kind.player_counts[0], self._kind.player_counts[-1])

    def _ask(self, question: Callable[[], Scene]) -> None:
        rules = Action(common.RULES, partial(self._stage.say, self._kind.how_to_play), matters=False)
        self._stage.go(Asking(self._stage, question, self.begin, [rules]))

    def _check(self, text: str, players: Sequence[str], yes: Callable[[], object]) -> None:
        roster = self.roster(players)
        question = partial(yes_or_no, self._stage, text, yes, self._ask_how_many, otherwise=roster.interpret)
        more = [never_mind(self._back), *roster.actions()]
        self._ask(partial(question, also_yes=common.SAME_PLAYERS, also_no=common.NEW_PLAYERS, more=more))

    def _ask_how_many(self) -> None:
        def count_heads(heard: Heard) -> Action | None:
            return self._count(count) if not heard.doubt and (count := head_count(heard.transcript)) else None

        too_many = range(self._kind.player_counts.stop, self._kind.player_counts.stop + 4)
        choices = [*map(self._count, (*self._counts, *too_many)), never_mind(self._back)]
        self._ask(partial(Choice, self._stage, common.HOW_MANY, choices, count_heads))

    @property
    def _counts(self) -> Sequence[int]:
        return (*self._kind.player_counts, 1)  # one plays against the robot

    def _count(self, count: int) -> Action:
        if count in self._counts:
            return Action(common.players(count), partial(self._seat, count))
        refusal = replace(common.players(count), intent=common.IMPOSSIBLE)
        return Action(refusal, partial(self._stage.say, self._limits), in_menu=False, matters=False)

    def _seat(self, count: int, denied: Sequence[str] = ()) -> None:
        stage, kind = self._stage, self._kind
        seats = kind.seats(stage.evening.options, max(count, kind.player_counts[0]))[:count]
        if count == 1 and not stage.evening.memory.talks:
            self._then(seats, False)
            return
        if not stage.evening.memory.talks:
            stage.say(common.seats(seats))
        go_round = partial(self._go_round, seats, ())
        known = [name for name in stage.evening.known_names if name not in seats]
        choices = [*naming(seats, partial(self._start_with, seats)), *naming(known, go_round), self._recount]
        recounts = {common.recount(other): partial(self._seat, other) for other in self._counts}
        choices += (Action(command, do, in_menu=False, matters=False) for command, do in recounts.items())
        text = names.WHO_IS_YOUNGEST if known or not stage.evening.memory.talks else names.YOUNGEST_BY_NAME
        self._ask(partial(NameQuestion, stage, text if count > 1 else names.YOUR_NAME, choices, go_round, (), denied))

    @property
    def _recount(self) -> Action:
        return never_mind(self._ask_how_many)

    def _ask_youngest_of(self, players: Sequence[str]) -> None:
        choices = [*naming(players, partial(self._start_with, players)), self._recount]
        if len(players) == 1:
            self._then(players, True)
        else:
            self._ask(partial(Choice, self._stage, names.WHO_IS_YOUNGEST, choices))

    def _start_with(self, seats: Sequence[str], youngest: str) -> None:
        first = seats.index(youngest)
        self._then((*seats[first:], *seats[:first]), False)

    def _go_round(self, seats: Sequence[str], earlier: Sequence[str], name: str, denied: Sequence[str] = ()) -> None:
        """The question reads back the last name, "no" takes it back, and "no, David" puts it right."""
        if len(seated := (*earlier, name)) == len(seats):
            self._then(seated, False)
            return
        go_on = partial(self._go_round, seats, seated)
        back = partial(self._go_round, seats, earlier[:-1], earlier[-1]) if earlier else partial(self._seat, len(seats))
        # A known name was not checked, and would otherwise be preferred again.
        back = partial(back, denied=[name] * (name in self._stage.evening.known_names))
        known = [each for each in self._stage.evening.known_names if each not in seated]
        unnamed = Action(common.SOMEONE_NEW, partial(go_on, next(seat for seat in seats if seat not in seated)))
        choices = [*naming(known, go_on), unnamed, Action(common.NEVER_MIND.also(common.NO.ways), back, matters=False)]
        question = partial(NameQuestion, self._stage, names.who_is_next(name), choices, go_on, seated, denied)
        self._ask(partial(question, put_right=partial(self._go_round, seats, earlier)))
