"""Asking for a name. A new one that came by ear is read back, and can be said again or spelt."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.english import common
from companion.english import names as lines
from companion.host.dialogue.actions import Action, OpenAnswer
from companion.host.dialogue.questions import Question, ask_yes_or_no, never_mind
from companion.host.dialogue.stage import Stage
from companion.host.table.spelling import Spelling, spell_by_button
from companion.messages import events
from companion.messages.views import View
from companion.support.errors import UserError
from companion.understanding.people import LastNameSlot, Name, NameSlot, ReadBackSlot
from companion.validation import values
from companion.words.spelling import letters


class NameQuestion(Question):
    """Its choices are for the button. Any other name can be said."""

    def __init__(
        self,
        stage: Stage,
        text: str,
        choices: Sequence[Action],
        then: Callable[[str], object],
        taken: Sequence[str] = (),
        denied: Sequence[str] = (),
        correct_last: Callable[[str], object] | None = None,
    ) -> None:
        """`correct_last` gets a name that is to replace the one before."""
        super().__init__(stage, text, choices, help=f"{text} {lines.SAY_A_NAME}")
        self._then, self._correct_last = then, correct_last
        self._taken = taken
        self._denied = list(denied)
        self._tries = Counter[str]()
        self._spell = Action(lines.SPELL, self.ask_for_the_letters, in_menu=False)

    def actions(self, at: float) -> list[Action]:
        its_me = Action(lines.ITS_ME, partial(self.stage.say, lines.YOUR_NAME), in_menu=False)
        return [*super().actions(at), self._spell, its_me]

    def open_answer(self) -> OpenAnswer[Name]:
        return OpenAnswer(self._slot(), partial(self._naming, self._take_up))

    def show(self, view: View) -> View:
        return replace(super().show(view), wants_name=True)

    def enter(self) -> None:
        self.spoken_text = lines.ONCE_MORE if self._denied else self.text
        super().enter()

    def as_a_correction(self) -> OpenAnswer[Name]:
        """It is put only if the table says "no, it's David"."""

        def take_up(name: Name) -> None:
            self.stage.push(self)
            self._take_up(name)

        return OpenAnswer(LastNameSlot(self._slot()), partial(self._naming, take_up))

    def ask_for_the_letters(self) -> None:
        self.stage.push(Spelling(self.stage, self._offer_spelt))

    def offer(self, name: str, *, needs_read_back: bool) -> None:
        try:
            (name,) = values.players([name])
        except UserError:
            self._refuse(name, lines.ANOTHER_NAME)
            return
        if self._is_taken(name):
            self._refuse(name, lines.is_taken(name))
        elif needs_read_back:
            self._read_back(name)
        else:
            self._accept(name)

    def _offer_spelt(self, name: str) -> None:
        self.offer(name, needs_read_back=True)

    def _slot(self) -> NameSlot:
        return NameSlot(self.stage.known_names, self._denied, self._tries)

    def _naming(self, take: Callable[[Name], None], name: Name) -> Action:
        intent = common.naming(self.stage.lexicon.for_display(name.text))
        return Action(replace(intent, id=events.UNSURE) if name.is_a_guess else intent, partial(take, name))

    def _take_up(self, name: Name) -> None:
        self._tries = name.tries
        if self._correct_last and name.follows_a_no and not self._denied and not self._is_taken(name.text):
            self._then = self._correct_last
        self.offer(name.text, needs_read_back=name.needs_read_back)

    def _read_back(self, name: str) -> None:
        def yes() -> None:
            self.stage.do(events.Command(name, common.naming(name).id))
            self._accept(name)

        def no() -> None:
            self._denied.append(name)

        def instead(other: Name) -> None:
            no()
            self.offer(other.text, needs_read_back=other.needs_read_back)

        another = OpenAnswer(ReadBackSlot(self._slot(), name), partial(self._naming, instead))
        text = lines.read_back(name)
        also_no = common.NEVER_MIND.phrasings
        ask_yes_or_no(self.stage, text, yes, no, also_no=also_no, more=[self._spell], open_answer=another)

    def _is_taken(self, name: str) -> bool:
        return letters(name) in map(letters, self._taken)

    def _refuse(self, name: str, why: str) -> None:
        self._denied.append(name)
        self.stage.say(why)

    def _accept(self, name: str) -> None:
        self.stage.close(self)
        self._then(name)


def ask_for_a_name(stage: Stage, text: str, then: Callable[[str], object]) -> NameQuestion:
    """Where no list could hold it, and so the button must spell it."""

    def by_button() -> None:
        stage.push(question)  # which checks the name
        spell_by_button(stage, partial(question.offer, needs_read_back=True))

    question = NameQuestion(stage, text, [never_mind(), Action(lines.CHOOSE_THE_LETTERS, by_button)], then)
    stage.push(question)
    return question
