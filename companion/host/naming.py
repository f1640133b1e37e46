"""Asking for a name. A new one that came by ear is read back, and can be said again or spelt."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion import values
from companion.english import common, spelling_aloud
from companion.english import names as lines
from companion.english.talk import after_no, core
from companion.english.templates import words_of
from companion.errors import UserError
from companion.host.questions import Choice, Either, never_mind, yes_or_no
from companion.host.stage import Action, Scene, Stage
from companion.messages import events
from companion.messages.effects import Cue, Sound
from companion.messages.inputs import Heard
from companion.messages.views import Place, View
from companion.words.lexicon import MASK
from companion.words.spelling import letters

SURE, PLAUSIBLE = 0.9, 0.2  # a name's share of all that it could have been


class NameQuestion(Choice):
    """Its choices are for the button. Any other name can be said."""

    lead_ins = lines.LEAD_INS

    def __init__(
        self,
        stage: Stage,
        text: str,
        choices: Sequence[Action],
        then: Callable[[str], object],
        taken: Sequence[str],
        denied: Sequence[str] = (),
        put_right: Callable[[str], object] | None = None,
    ) -> None:
        """`put_right` gets a name that is to replace the one in the question."""
        self._spell = Action(lines.SPELL, lambda: stage.push(Spelling(stage, self)), in_menu=False)
        super().__init__(stage, text, choices)
        self._then, self._taken, self._denied = then, taken, list(denied)
        self._sayings, self._put_right = Counter[str](), put_right

    def actions(self, at: float) -> list[Action]:
        its_me = Action(lines.ITS_ME, partial(self.stage.say, lines.YOUR_NAME), in_menu=False)
        return [*super().actions(at), self._spell, its_me]

    def also_expects(self) -> frozenset[str]:
        return lines.given_names().union(filter(None, map(lines.spoken, self._known)))

    def interpret(self, heard: Heard) -> Action | None:
        """Each saying that is taken up adds to those before it."""

        def take_up(name: str) -> None:
            self._sayings = sayings
            if self._put_right and self._is_a_correction(name, heard.transcript):
                self._then = self._put_right
            self.offer(name, is_sure=self._needs_no_check(name, heard))

        said = Counter(lines.names_said(heard, self._known, self.stage.lexicon))
        sayings = said if heard.typed else self._sayings + said
        name = self._likeliest(sayings) if said else None
        if name is None or (heard.doubt and name not in self._known):
            return None
        naming = common.naming(self.stage.lexicon.for_display(name))
        if not (self._needs_no_check(name, heard) or self._is_sure_of(name, heard, sayings)):
            naming = replace(naming, intent=events.UNSURE)
        return Action(naming, partial(take_up, name))

    def show(self, view: View) -> View:
        return replace(super().show(view), wants_name=True)

    def wording(self) -> str:
        return lines.ONCE_MORE if self._denied else self.text

    def help(self) -> None:
        self.stage.say(self.text, lines.SAY_A_NAME, self.hint())

    def offer(self, name: str, *, is_sure: bool) -> None:
        try:
            (name,) = values.players([name])
        except UserError:
            self._denied.append(name)
            self.stage.say(lines.ANOTHER_NAME)
            return
        if self._is_taken(name):
            self._denied.append(name)
            self.stage.say(lines.is_taken(name))
        elif is_sure:
            self._take(name)
        else:
            self.stage.push(self._read_back(name))

    @property
    def _known(self) -> list[str]:
        return self.stage.evening.known_names

    def _likeliest(self, sayings: Counter[str], *also_denied: str) -> str:
        """A name that was turned down comes last."""
        denied = (*self._denied, *also_denied)
        wrong = {sound for name in denied for sound in self.stage.lexicon.spellings(letters(name))}
        return max(sayings, key=lambda name: (letters(name) not in wrong, sayings[name]))

    def _is_a_correction(self, name: str, said: str) -> bool:
        """As "no, it's David" is, but not "no, Ra" for Nora."""
        is_named = lines.begins_with_no(said) and letters(name) in letters(after_no(said))
        return is_named and not self._denied and not self._is_taken(name)

    def _is_taken(self, name: str) -> bool:
        return letters(name) in map(letters, self._taken)

    def _needs_no_check(self, name: str, heard: Heard) -> bool:
        """A known name is preferred, but a newcomer Stan must not become Dan unasked."""
        sounds = self.stage.lexicon.spellings(letters(lines.spoken(name)))
        share = sum(share for text, share in heard.candidates.items() if letters(text) in sounds)
        is_in_the_transcript = any(word in sounds for word in words_of(heard.transcript))
        is_expected = name in self._known and name not in self._denied
        return bool(heard.typed) or (is_expected and (share >= PLAUSIBLE or is_in_the_transcript))

    def _is_sure_of(self, name: str, heard: Heard, sayings: Counter[str]) -> bool:
        is_a_name = core(heard.transcript) in heard.candidates or lines.spoken(name) in lines.given_names()
        return is_a_name and sayings[name] >= SURE * sayings.total()

    def _take(self, name: str) -> None:
        self.stage.close(self)
        self._then(name)

    def _read_back(self, name: str) -> Either:
        def put_right(heard: Heard) -> Action | None:
            """As in "No, Priya". The same name again is a yes, unless it follows a no: then it was misheard twice."""
            said = Counter(lines.names_said(heard, self._known, self.stage.lexicon))
            if not said or heard.doubt:
                return None
            other = max(said, key=said.__getitem__)
            if other == name and not heard.typed and lines.begins_with_no(heard.transcript):
                other, is_sure = self._likeliest(self._sayings + said, name), False
            else:
                is_sure = other == name or self._needs_no_check(other, heard)
            offer = partial(self.offer, other, is_sure=is_sure)
            return Action(common.naming(self.stage.lexicon.for_display(other)), lambda: (deny(), offer()))

        def yes() -> None:
            self.stage.do(events.Command(name, common.naming(name).intent))
            self._take(name)

        deny = partial(self._denied.append, name)
        return yes_or_no(
            self.stage,
            lines.read_back(name),
            yes,
            deny,
            also_no=common.NEVER_MIND.ways,
            more=[self._spell],
            otherwise=put_right,
        )


class Spelling(Scene):
    takes_words = awaits_reply = True

    def __init__(self, stage: Stage, question: NameQuestion) -> None:
        super().__init__(stage)
        self._question, self._so_far = question, ""

    def enter(self) -> None:
        self.stage.say(lines.SPELL_IT)
        self.stage.floor.wants_button = True

    def press(self, at: float) -> None:
        self._finish()

    def hold(self) -> None:
        self.stage.close(self)

    def actions(self, at: float) -> list[Action]:
        moves = ((common.DONE, self._finish), (common.UNDO, self._rub_out))
        return [*(Action(*each, place=Place.HAND) for each in moves), never_mind(self.hold)]

    def also_expects(self) -> frozenset[str]:
        return spelling_aloud.phrases(self.stage.lexicon)

    def help(self) -> None:
        self.enter()

    def show(self, view: View) -> View:
        return replace(view, question=MASK if self._is_rude else lines.letters_aloud(self._so_far) or lines.SPELL_IT)

    def hear(self, heard: Heard) -> bool:
        more = spelling_aloud.letter_by_letter(heard.transcript) or spelling_aloud.spelt(heard.candidates, ())
        if more := more or letters(heard.typed):
            self._so_far += more
            self.stage.speech.hush()
            self.stage.do(Sound(Cue.PASS)) if self._is_rude else self.stage.say(lines.letters_aloud(more))
        else:
            self.stage.do(Sound(Cue.NOT_HEARD))
        return True

    @property
    def _is_rude(self) -> bool:
        """So far: it may yet be Assad."""
        return self.stage.lexicon.for_display(self._so_far) == MASK

    def _rub_out(self) -> None:
        self._so_far = self._so_far[:-1]
        self.stage.say(common.UNDONE, "" if self._is_rude else lines.letters_aloud(self._so_far))

    def _finish(self) -> None:
        self.stage.close(self)
        if self._so_far:
            self._question.offer(self._so_far.title(), is_sure=False)
