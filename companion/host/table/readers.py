"""Who is too young to spell."""

from collections.abc import Sequence
from functools import partial

from companion.english import common
from companion.english import family as lines
from companion.english.intents import Intent
from companion.host.dialogue.actions import Action, OpenAnswer
from companion.host.dialogue.questions import Question, never_mind, player_choices
from companion.host.dialogue.stage import Stage
from companion.host.table.house_rules import set_helping_hand
from companion.host.table.offers import Offer
from companion.messages import events
from companion.understanding.about_people import GroupSlot

TOO_YOUNG = ("any", "too-young")


def set_reading(stage: Stage, *names: str, reads: bool) -> None:
    """One sentence is enough to make a child's turn fair, so the helping hand goes with it."""
    for name in names:
        stage.remember(name, reads=reads)
        set_helping_hand(stage, name, is_helped=not reads)
        stage.do(events.Reading(name, reads))
    stage.explain(common.NOTED, lines.reading(names, reads=reads))
    if stage.match:
        stage.match.suit_the_players()


class AnyoneTooYoung(Offer):
    def __init__(self, stage: Stage, people: Sequence[str], text: str = lines.ANYONE_TOO_YOUNG) -> None:
        self._people = people
        yes = self._ask_who if len(people) > 1 else partial(self._note, *people)
        nobody = lines.NOBODY + common.DONE.phrasings + common.WE_KNOW
        named = [Action(_naming(name), partial(self._note, name)) for name in people]
        self._several = OpenAnswer(GroupSlot(people), self._noting)
        super().__init__(stage, text, [TOO_YOUNG], yes, nobody, named, self._several)

    def advance(self) -> None:
        """A sentence such as "Rosie and Sam can't read" is taken in any scene, and answers this one too."""
        if not all(self.stage.family.person(name).reads for name in self._people):
            self._closing(self._noting(())).do()

    def _ask_who(self) -> None:
        choices = [*player_choices(self._people, self._note), never_mind()]
        self.stage.push(Question(self.stage, lines.WHO_IS_TOO_YOUNG, choices, open_answer=self._several))

    def _noting(self, names: Sequence[str]) -> Action:
        return Action(lines.TOO_YOUNG, partial(self._note, *names))

    def _note(self, *names: str) -> None:
        if names:
            set_reading(self.stage, *names, reads=False)
        others = [other for other in self._people if self.stage.family.person(other).reads]
        if len(others) > 1:  # somebody must be old enough to have set the box up
            self.stage.push(AnyoneTooYoung(self.stage, others, lines.ANYONE_ELSE))


def _naming(name: str) -> Intent:
    return common.naming(name).also(lines.about("cannot-read", name).phrasings + lines.is_the_one(name))
