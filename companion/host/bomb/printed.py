"""Playing with the real cards and die: the starter spells the card, and the box reads it back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.english import bomb as lines
from companion.english import common, spelling_aloud
from companion.host.fuse.match import FuseMatch
from companion.host.match import MatchScene
from companion.host.questions import ask, yes_or_no
from companion.host.stage import Action
from companion.messages.effects import Cue, Sound
from companion.messages.inputs import Heard
from companion.messages.views import View
from companion.words.deck import is_card, playable_faces
from companion.words.puzzle import Face
from companion.words.spelling import letters

LONGEST_SPOKEN, LONGEST_TYPED = 3, 4  # letters


class ReadingTheCard(MatchScene[FuseMatch]):
    takes_words = True

    def __init__(self, match: FuseMatch, turn_over: Callable[[str, Face], None], deal: Callable[[], None]) -> None:
        super().__init__(match)
        self._turn_over, self._deal = turn_over, deal
        self._so_far = ""  # when it is spelled a letter at a time
        self._denied: set[str] = set()

    @property
    def press_label(self) -> str:
        return common.DONE.label if self._so_far else lines.DEAL_FOR_US

    def show(self, view: View) -> View:
        return replace(super().show(view), question=" ".join(self._so_far.upper()) or lines.WHICH_CARD)

    def enter(self) -> None:
        self._so_far = ""
        self.stage.say(lines.SPELL_IT_AGAIN if self._denied else lines.SPELL_IT)
        self.stage.floor.wants_button = True

    def press(self, at: float) -> None:
        self._confirm(self._so_far) if self._so_far else self._deal()

    def actions(self, at: float) -> list[Action]:
        done = Action(common.DONE, partial(self._confirm, self._so_far))
        return [*[done] * bool(self._so_far), self.pausing, *self.match.ways_to_quit()]

    def also_expects(self) -> frozenset[str]:
        return spelling_aloud.phrases(self.stage.lexicon)

    def claims(self, heard: Heard) -> bool:
        return bool(spelling_aloud.spelt(heard.candidates, self._denied))

    def help(self) -> None:
        self.stage.say(lines.SPELL_IT)

    def hear(self, heard: Heard) -> bool:
        if 1 < len(typed := letters(heard.typed)) <= LONGEST_TYPED:
            self._confirm(typed)
        elif len(meant := spelling_aloud.spelt(heard.candidates, self._denied)) > 1:
            self._confirm(meant)
        elif meant:
            self._add(meant)
        else:
            self.stage.do(Sound(Cue.NOT_HEARD))
        return True

    def _add(self, letter: str) -> None:
        self._so_far += letter
        if len(self._so_far) == LONGEST_SPOKEN:
            self._confirm(self._so_far)
        else:
            self.stage.speech.hush()
            self.stage.say(lines.letter_so_far(letter.upper(), may_stop=len(self._so_far) > 1))

    def _confirm(self, card: str) -> None:
        stage = self.stage
        stage.speech.hush()
        has_answers = is_card(card.upper()) and len(card) > 1 and playable_faces(card, stage.lexicon)
        if not has_answers or stage.lexicon.entry(card).is_rude:
            self._so_far = ""
            stage.do(Sound(Cue.WRONG))
            stage.say(lines.NO_SUCH_CARD)
            return
        question = f"{lines.spelled(card.upper(), stage.lexicon)} {lines.IS_THAT_RIGHT}"
        stage.push(yes_or_no(stage, question, partial(self._ask_for_die, card), partial(self._denied.add, card)))

    def _ask_for_die(self, card: str) -> None:
        faces = [Action(lines.FACES[face], partial(self._turn_over, card.upper(), face)) for face in Face]
        ask(self.stage, lines.WHICH_FACE, faces)
