"""Finding out who is playing, and in what order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common, family, names
from companion.host.dialogue.actions import Action, OpenAnswer, Step, harmless
from companion.host.dialogue.questions import KeepsAsking, Question, ask_yes_or_no, never_mind, player_choices
from companion.host.dialogue.stage import Scene, Stage
from companion.host.table.match import GameKind
from companion.host.table.naming import NameQuestion
from companion.host.table.roster import Roster
from companion.understanding.head_count import HeadCountSlot

MOST_TOO_MANY = 4  # counts beyond the limit that the ear listens for, so as to give the reason


class Seating:
    def __init__(
        self, stage: Stage, kind: GameKind[Any], then: Callable[[Sequence[str], bool], object], back: Step
    ) -> None:
        """`then` gets the players, and whether their names have just been read out."""
        self._stage, self._kind, self._then, self._back = stage, kind, then, back
        self._fewest = kind.player_counts[0]
        self._most = kind.player_counts[-1]
        self._counts = (*kind.player_counts, 1)  # one plays against the robot
        self._limits = common.for_how_many(kind.intent.label, self._fewest, self._most)

    def begin(self) -> None:
        named, last = self._stage.next_options.players, self._stage.last_players
        is_same_circle = any([*last[n:], *last[:n]] == list(named) for n in range(len(last)))
        if 0 < len(named) <= self._most and not is_same_circle:
            self._check(common.these_players(named), named, partial(self._ask_youngest_of, named))
        elif 0 < len(last) <= self._most:
            self._check(common.same_players(last), last, partial(self._then, last, True))
        else:
            self._stage.say(self._limits if max(len(named), len(last)) > self._most else "")
            self.ask_how_many()

    def roster(self, players: Sequence[str]) -> Roster:
        def check(changed: Sequence[str]) -> None:
            if len(changed) > self._most:
                self._stage.say(self._limits)
            else:
                self._check(common.these_players(changed), changed, partial(self._then, changed, True))

        return Roster(
            self._stage,
            players,
            join=lambda joiners: check([*players, *joiners]),
            leave=lambda leavers: check([player for player in players if player not in leavers]),
            why_none_can_join=self._limits if len(players) >= self._most else "",
            most_leavers=len(players) - 1,
            why_no_more_can_leave=self._limits,
        )

    def _keep_asking(self, ask: Step) -> None:
        def start_over() -> None:
            self._stage.speech.hush()
            self.begin()

        rules = harmless(common.RULES, partial(self._stage.say, self._kind.how_to_play))
        self._stage.go(KeepsAsking(self._stage, ask, [rules], when_reseated=start_over))

    def _ask(self, question: Callable[[], Scene]) -> None:
        self._keep_asking(lambda: self._stage.push(question()))

    def _check(self, text: str, players: Sequence[str], yes: Step) -> None:
        roster = self.roster(players)
        no = partial(self._ask_who_has_changed, players)
        absent = [name for name in self._stage.known_names if name not in players]
        more = [
            never_mind(self._back),
            Action(common.ALL_NEW, self.ask_how_many),
            *roster.actions(),
            *(Action(common.this_many(count), no) for count in self._counts if count != len(players)),
            *(Action(family.about("and-too", name, common.JOIN.id), partial(roster.join, [name])) for name in absent),
            *(
                Action(family.about("but-not", name, common.LEAVE.id), partial(roster.leave, [name]))
                for name in (players if roster.most_leavers else ())
            ),
        ]
        ask = partial(ask_yes_or_no, self._stage, text, yes, no, open_answer=roster.open_answer(family.AND_TOO))
        self._keep_asking(partial(ask, also_yes=common.same_as_ever(len(players)), more=more))

    def _ask_who_has_changed(self, players: Sequence[str]) -> None:
        """A name is enough: it leaves if it was playing, and joins if it was not."""
        roster = self.roster(players)
        absent = [name for name in self._stage.known_names if name not in players]
        leavers = players if roster.most_leavers else ()
        choices = [
            Action(common.ALL_NEW, self.ask_how_many),
            *(Action(common.dropping(name), partial(roster.leave, [name])) for name in leavers),
            *(action.unlisted if action.intent is common.LEAVE else action for action in roster.actions()),
            *(action.unlisted for action in player_choices(absent, lambda name: roster.join([name]))),
            *(self._count(count).unlisted for count in self._counts),
            never_mind(self.begin),
        ]
        self._ask(partial(Question, self._stage, common.WHO_HAS_CHANGED, choices, open_answer=roster.open_answer()))

    def ask_how_many(self) -> None:
        too_many = range(self._most + 1, self._most + 1 + MOST_TOO_MANY)
        choices = [*map(self._count, (*self._counts, *too_many)), never_mind(self._back)]
        head_count = OpenAnswer(HeadCountSlot(), self._count)
        self._ask(partial(Question, self._stage, common.HOW_MANY, choices, open_answer=head_count))

    def _count(self, count: int) -> Action:
        if count in self._counts:
            return Action(common.players(count), partial(self._ask_first_name, count))
        refusal = replace(common.players(count), id=common.IMPOSSIBLE)
        return harmless(refusal, partial(self._stage.say, self._limits), in_menu=False)

    def _ask_first_name(self, count: int, denied: Sequence[str] = ()) -> None:
        """A table that answers with the button is not asked for names, and plays as colours."""
        stage, talks = self._stage, self._stage.family.memory.talks
        seats = self._kind.seat_names(stage.next_options, max(count, self._fewest))[:count]
        if count == 1 and not talks:
            self._then(seats, False)
            return
        if not talks:
            stage.say(common.seats(seats))
        go_round = partial(self._go_round, seats, ())
        known = [name for name in stage.known_names if name not in seats]
        choices = [
            *player_choices(seats, partial(self._start_with, seats)),
            *player_choices(known, go_round),
            never_mind(self.ask_how_many),
            *(harmless(common.recount(n), partial(self._ask_first_name, n), in_menu=False) for n in self._counts),
        ]
        text = names.YOUNGEST_BY_NAME if talks and not known else names.WHO_IS_YOUNGEST
        self._ask(partial(NameQuestion, stage, text if count > 1 else names.YOUR_NAME, choices, go_round, (), denied))

    def _ask_youngest_of(self, players: Sequence[str]) -> None:
        if len(players) == 1:
            self._then(players, True)
        else:
            choices = [*player_choices(players, partial(self._start_with, players)), never_mind(self.ask_how_many)]
            self._ask(partial(Question, self._stage, names.WHO_IS_YOUNGEST, choices))

    def _start_with(self, seats: Sequence[str], youngest: str) -> None:
        first = seats.index(youngest)
        self._then((*seats[first:], *seats[:first]), False)

    def _go_round(self, seats: Sequence[str], earlier: Sequence[str], name: str, denied: Sequence[str] = ()) -> None:
        """Seats one more, and asks who is next. "No" takes that name back, and "no, David" puts it right."""

        def take_back() -> None:
            wrong = [name] if name in known else []  # it was not read back, and would otherwise be preferred again
            if earlier:
                self._go_round(seats, earlier[:-1], earlier[-1], wrong)
            else:
                self._ask_first_name(len(seats), wrong)

        seated, known = (*earlier, name), self._stage.known_names
        if len(seated) == len(seats):
            self._then(seated, False)
            self._stage.being_seated = () if self._stage.match else seated
            self._allow_correction(seated)
            return
        go_on = partial(self._go_round, seats, seated)
        choices = [
            *player_choices([each for each in known if each not in seated], go_on),
            Action(common.SOMEONE_NEW, partial(go_on, next(seat for seat in seats if seat not in seated))),
            harmless(common.NEVER_MIND.also(common.NO.phrasings), take_back),
        ]
        question = partial(NameQuestion, self._stage, names.who_is_next(name), choices, go_on, seated, denied)
        self._ask(partial(question, correct_last=partial(self._go_round, seats, earlier)))
        self._stage.being_seated = seated

    def _allow_correction(self, seated: Sequence[str]) -> None:
        """The last name can be put right like the others, though the game has been opened by then."""

        def rename(name: str) -> None:
            corrected = (*seated[:-1], name)
            if stage.match:
                stage.match.rename(seated[-1], name)
            else:
                self._then(corrected, False)
            self._allow_correction(corrected)

        stage = self._stage
        question = NameQuestion(stage, names.WHO_IS_IT, [never_mind()], rename, taken=seated[:-1])
        stage.name_correction = question.as_a_correction()
