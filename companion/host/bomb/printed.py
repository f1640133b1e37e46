"""Playing with the real cards and die: the starter spells the card, and the box reads it back."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.host import phrases
from companion.host.bomb import spelling_aloud
from companion.host.effects import Cue
from companion.host.inputs import Heard
from companion.host.lines import bomb as lines
from companion.host.match import MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.questions import Choice, never_mind, yes_or_no
from companion.host.stage import Action
from companion.words.deck import is_card, playable_faces
from companion.words.spelling import letters
from companion.words.verdicts import Face

if TYPE_CHECKING:
    from companion.host.bomb.match import BombMatch

LONGEST_SPOKEN, LONGEST_TYPED = 3, 4  # letters


class ReadingTheCard(MatchScene):
    takes_words = True

    def __init__(self, match: BombMatch) -> None:
        super().__init__(match)
        self._match = match
        self._so_far = ""  # when it is spelled a letter at a time
        self._denied: set[str] = set()

    def enter(self) -> None:
        self._so_far = ""
        self.stage.say(lines.SPELL_IT_AGAIN if self._denied else lines.SPELL_IT)
        self.stage.wait_for_button()

    def press(self) -> None:
        self._confirm(self._so_far) if self._so_far else self._match.deal_from_deck()

    def hold(self) -> None:
        open_menu(self)

    def actions(self) -> list[Action]:
        done = Action(lines.THATS_IT, phrases.THATS_IT, partial(self._confirm, self._so_far))
        return [*[done] * bool(self._so_far), pause_action(self), self._match.quit_action()]

    def also_expects(self) -> frozenset[str]:
        return spelling_aloud.phrases(self.stage.lexicon)

    def hear(self, heard: Heard) -> None:
        if 1 < len(typed := letters(heard.typed)) <= LONGEST_TYPED:
            self._confirm(typed)
        elif len(meant := spelling_aloud.spelt(heard.candidates, self._denied)) > 1:
            self._confirm(meant)
        elif meant:
            self._add(meant)
        else:
            self.stage.sound(Cue.NOT_HEARD)

    def _add(self, letter: str) -> None:
        self._so_far += letter
        if len(self._so_far) == LONGEST_SPOKEN:
            self._confirm(self._so_far)
        else:
            self.stage.hush()
            self.stage.say(lines.letter_so_far(letter.upper(), may_stop=len(self._so_far) > 1))

    def _confirm(self, card: str) -> None:
        stage = self.stage
        stage.hush()
        has_answers = is_card(card.upper()) and len(card) > 1 and playable_faces(card, stage.lexicon)
        if not has_answers or stage.lexicon.entry(card).is_rude:
            self._so_far = ""
            stage.sound(Cue.WRONG)
            stage.say(lines.NO_SUCH_CARD)
            return
        question = f"{lines.spelled(card.upper(), stage.lexicon)} {lines.IS_THAT_RIGHT}"
        stage.push(yes_or_no(stage, question, partial(self._ask_for_die, card), partial(self._denied.add, card)))

    def _ask_for_die(self, card: str) -> None:
        faces = [
            Action(lines.DIE_NAMES[face], phrases.FACES[face], partial(self._match.light, card.upper(), face))
            for face in Face
        ]
        self.stage.push(Choice(self.stage, lines.WHICH_FACE, [*faces, never_mind()]))
