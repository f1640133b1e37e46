"""Which action, if any, the table asked for. docs/understanding.md gives the order of the evidence, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from companion.english import names
from companion.english.commands import TALK
from companion.english.common import PAUSE
from companion.english.talk import NUMBERS, OPENING_ASSENT, core, is_question
from companion.english.templates import clauses, weight, words_of
from companion.host.stage import Action, Scene
from companion.messages.inputs import Heard
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

SURE, WORTH_ASKING = 0.6, 0.3  # an action's share of the probability
EXACT = 0.85  # how well the transcript fits one of its templates
FITS = {True: 0.55, False: 0.75}  # by whether the ear is sure of every word
FITS_IN_HASTE = 0.7  # is always enough while the fuse burns, when the box cannot check
NEAR = {True: 0.33, False: 0.45}  # by whether a reply is awaited
LEAST_REPLY, LEAST_REQUEST = 1.0, 1.2  # the weight of a clause that counts without the rest of its sentence
LEAST_PART = 0.2  # and its share of the whole
YES_NO = ("yes", "no")

Fit = tuple[float, Action | None, float]  # the best fit and its action, and the fit of table talk


class Certainty(Enum):
    SURE = auto()
    LIKELY = auto()  # nothing else is likelier
    POSSIBLE = auto()
    TALK = auto()  # it is what people say to each other
    UNKNOWN = auto()


@dataclass(frozen=True)
class Understood:
    certainty: Certainty
    action: Action | None = None


def usable_phrases(actions: Sequence[Action], *, among_answers: bool) -> Iterator[tuple[str, Action]]:
    """Among answers the ear favours no lone word, or "step" would be heard as "stop"."""
    for action in actions:
        yield from ((phrase, action) for phrase in action.command.ways.phrases if " " in phrase or not among_answers)


def understand(heard: Heard, scene: Scene, actions: Sequence[Action]) -> Understood:
    by_sound = _by_sound(heard, actions, scene.stage.lexicon, among_answers=scene.takes_answers)
    is_answer = by_sound.certainty not in (Certainty.SURE, Certainty.LIKELY) and scene.claims(heard)
    words = words_of(said := core(heard.transcript))
    is_lone = scene.takes_answers and " " not in said
    if is_answer and is_lone:
        return Understood(Certainty.UNKNOWN)
    fit, action, talk_fit = _by_what_follows_assent(words, actions, scene)
    if action and fit >= max(talk_fit, _doubted(EXACT, heard)):
        return _unless_asked_about(action, heard)
    if talk_fit >= EXACT and talk_fit > fit:
        return Understood(Certainty.TALK)
    # The ear favours the phrases that it expects, even as the start of something longer.
    likeliest = max(heard.candidates, key=heard.candidates.__getitem__, default="")
    is_all_of_it = len(words) <= len(words_of(likeliest)) + (2 if by_sound.action is action else 0)
    if by_sound.action and by_sound.certainty is Certainty.SURE and is_all_of_it:
        return _loosely(by_sound.action, heard) if words else by_sound
    if meant := scene.interpret(heard):
        return Understood(Certainty.SURE, meant)
    if PAUSE.ways.fit(words, {}) > max(fit, EXACT):  # with nothing to pause, "stop" is not "stop the game"
        return Understood(Certainty.TALK)
    if by_sound.certainty is Certainty.SURE:
        by_sound = Understood(Certainty.LIKELY, by_sound.action)
    near = NEAR[scene.awaits_reply]
    if fit >= talk_fit and not (is_answer or is_lone):
        enough = min(FITS[said in heard.candidates], FITS_IN_HASTE if scene.takes_answers else 1)
        if action and fit >= _doubted(enough, heard):
            return _loosely(action, heard)
        if not heard.doubt and (meant := _by_a_clause(words, actions, scene)):
            is_safe = said in heard.candidates or not meant.matters
            return _loosely(meant, heard) if is_safe else Understood(Certainty.LIKELY, meant)
        if fit >= _doubted(near, heard) and (by_sound.certainty is not Certainty.LIKELY or not is_all_of_it):
            return Understood(Certainty.LIKELY, action)
    return Understood(Certainty.TALK) if talk_fit >= max(fit, near) else by_sound


def _doubted(bar: float, heard: Heard) -> float:
    """Doubt that it was meant for the box takes a bar that part of the way to certainty."""
    return bar + heard.doubt * (1 - bar)


def _unless_asked_about(action: Action, heard: Heard) -> Understood:
    """ "Did you roll?" is nearly "you roll"."""
    is_asked_about = is_question(heard.transcript) and not action.command.ways.include_a_question
    return Understood(Certainty.LIKELY if is_asked_about else Certainty.SURE, action)


def _loosely(action: Action, heard: Heard) -> Understood:
    """ "Sam is staying" is nearly "Sam is stopping"."""
    return Understood(Certainty.LIKELY, action) if action.is_drastic else _unless_asked_about(action, heard)


def _by_what_follows_assent(words: Sequence[str], actions: Sequence[Action], scene: Scene) -> Fit:
    """In "no, it counts" the no is said to somebody else."""
    whole = _by_words(words, actions, scene)
    if OPENING_ASSENT.intersection(words[:1]):
        fit, action, _ = rest = _by_words(words[1:], actions, scene)
        if action and action.command.intent not in YES_NO and fit >= EXACT and fit > max(whole[0], whole[2]):
            return rest
    return whole


def _by_words(words: Sequence[str], actions: Sequence[Action], scene: Scene) -> Fit:
    """Earlier actions win a tie."""
    if not words:
        return 0, None, 0
    people = (*scene.stage.evening.last_players, *scene.stage.evening.memory.names)
    slots = {"name": names.TITLES.union(*(names.spoken(name).split() for name in people)), "number": NUMBERS.values()}
    fits = [action.command.ways.fit(words, slots) for action in actions]
    best = max(fits, default=0)
    return best, actions[fits.index(best)] if best else None, TALK.fit(words, slots)


def _by_a_clause(words: Sequence[str], actions: Sequence[Action], scene: Scene) -> Action | None:
    """The weightiest clause that is a command as it stands. A reply to a question need not weigh much."""
    for clause in sorted(clauses(words), key=lambda clause: -sum(map(weight, clause))):
        least = max(LEAST_REPLY if scene.awaits_reply else LEAST_REQUEST, sum(map(weight, words)) * LEAST_PART)
        if sum(map(weight, clause)) >= least and max(map(weight, clause)) >= 1:
            fit, action, talk_fit = _by_words(clause, actions, scene)
            if fit >= max(EXACT, talk_fit):
                return action
    return None


def _by_sound(heard: Heard, actions: Sequence[Action], lexicon: Lexicon, *, among_answers: bool) -> Understood:
    usable = list(usable_phrases(actions, among_answers=among_answers))
    meant: dict[str, Action] = {}
    # Earlier actions win a shared phrase, and a phrase's own spelling beats another's sound-alike.
    for phrase, action in usable:
        meant.setdefault(letters(phrase), action)
    for phrase, action in usable:
        for spelling in lexicon.spellings(letters(phrase)):
            meant.setdefault(spelling, action)
    shares: dict[int, float] = defaultdict(float)
    for text, share in heard.candidates.items():
        if letters(text) in meant and (" " in text or not among_answers):
            shares[actions.index(meant[letters(text)])] += share
    best = max(shares, key=shares.__getitem__, default=0)
    if (share := shares[best]) < _doubted(WORTH_ASKING, heard):
        return Understood(Certainty.UNKNOWN)
    if share >= _doubted(SURE, heard):
        return Understood(Certainty.SURE, actions[best])
    is_likeliest = share >= max(heard.candidates.values())
    return Understood(Certainty.LIKELY if is_likeliest else Certainty.POSSIBLE, actions[best])
