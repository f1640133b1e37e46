"""Lines for Pass the Bomb."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.games.bomb import Bomb
from companion.host.lines.common import counted, listed
from companion.host.records import Answer
from companion.words.lexicon import Lexicon
from companion.words.verdicts import Face

NAME = "Pass the Bomb"
RULES = (
    "I read out some letters, and light the fuse. If you hold the bomb, say a longer word with those "
    "letters in it, together and in order. Then pass the bomb to your left. The die may say that the "
    "letters can't be at the start, or can't be at the end. No word can be used twice in a round. "
    "If I miss a good word, press the button. If you doubt a word, say: pass it back, and then vote. "
    "Whoever holds the bomb at the bang takes the card. Fewest cards wins."
)

NEXT_ROUND, THE_CARD = "Next round", "The card"
PASS_IT_BACK, WORD_STANDS, WORD_FAILS = "Pass it back", "Word stands", "Word fails"
THATS_IT, CARDS, LIVES = "That's it", "Cards", "Lives"
CHANGE_LOSER, SHORTEN = "Change the loser", "Shorten the game"

BOOM = "Boom!"
WHO_HELD_IT = "Who really had the bomb?"
HOW_MANY_MORE = "How many more cards?"
CANNOT_SHORTEN = "This game can't be made any shorter."
NO_LOSER_TO_CHANGE = "There is no loser to change."
CALLED_OFF = "Sorry, that was in time, and I was too slow. Nobody loses. We'll play that round again."
ROUND_UNDONE = "Undone. We'll play that round again."

SPELL_IT = "Turn the top card, and spell it with a word for each letter, like banana for B. Or press, and I'll deal."
SPELL_IT_AGAIN = "Spell it again, one letter at a time."
NO_SUCH_CARD = "I can't play that card. Spell it again, or turn another."
IS_THAT_RIGHT = "Is that right?"
WHICH_FACE = "Roll the die. Is it tick, tick tack, or bomb?"

# Shown after the word, by the reason for refusing it.
REFUSALS = {
    "missing-letters": "does not have the letters",
    "at-start": "has the letters at the start",
    "at-end": "has the letters at the end",
    "alone": "is only the letters",
    "repeated": "has been said",
    "derivative": "is a form of a word that has been said",
    "unknown-word": "is new to me; press the button to allow it",
    "not-heard": "is only my guess; say it again",
}

DIE_NAMES = {Face.TICK: "Tick", Face.TICKTACK: "Tick tack", Face.BOMB: "Bomb"}
DIE_RULES = {Face.TICK: "not at the start", Face.TICKTACK: "anywhere", Face.BOMB: "not at the end"}

# The first that does not hold the card's letters is used, so that the box never gives an answer away.
LETTER_WORDS = {
    "A": ("apple", "animal", "acorn"), "B": ("banana", "butterfly", "baby"), "C": ("carrot", "camel", "cookie"),
    "D": ("dinosaur", "doctor", "daddy"), "E": ("elephant", "engine", "echo"), "F": ("forest", "family", "fish"),
    "G": ("garden", "gorilla", "guitar"), "H": ("hotel", "hamster", "happy"), "I": ("island", "insect", "idea"),
    "J": ("jacket", "jungle", "juice"), "K": ("kitchen", "kangaroo", "key"), "L": ("lemon", "lion", "ladder"),
    "M": ("monkey", "music", "magic"), "N": ("number", "nothing", "noodle"), "O": ("orange", "ocean", "octopus"),
    "P": ("pencil", "potato", "pizza"), "Q": ("question", "queen", "quilt"), "R": ("rabbit", "rocket", "rainbow"),
    "S": ("sunshine", "summer", "sofa"), "T": ("tiger", "table", "tomato"), "U": ("umbrella", "uniform", "upstairs"),
    "V": ("volcano", "village", "vegetable"), "W": ("window", "water", "wolf"), "X": ("x-ray", "xylophone"),
    "Y": ("yellow", "yesterday", "young"), "Z": ("zebra", "zero", "zoo"),
}  # fmt: skip


def letter_word(letter: str, card: str, lexicon: Lexicon) -> str:
    def gives_away(word: str) -> bool:
        return any(card.lower() in spelling for spelling in lexicon.spellings(word.replace("-", "")))

    return next((word for word in LETTER_WORDS[letter] if not gives_away(word)), "")


def spelled(card: str, lexicon: Lexicon) -> str:
    words = ((letter, letter_word(letter, card, lexicon)) for letter in card)
    return " ".join(f"{letter}, for {word}." if word else f"{letter}." for letter, word in words)


@lru_cache(2)
def spellings(cards: tuple[str, ...], lexicon: Lexicon) -> tuple[str, ...]:
    return tuple(spelled(card, lexicon) for card in cards)


def die(face: Face) -> str:
    return f"{DIE_NAMES[face]}: {DIE_RULES[face]}."


def title(game: Bomb) -> str:
    number = len(game.losers) + 1
    if game.tied or game.lives:
        return "Tie-break" if game.tied else f"Round {number}"
    return "Last card" if 1 < number == game.cards else f"Card {number} of {game.cards}"


def to_start(title: str, starter: str, *, is_robot: bool) -> str:
    return f"{title}. Press the button for {starter}." if is_robot else f"{title}. {starter}, press the button."


def holder(player: str) -> str:
    return f"{player}."


def has_the_bomb(player: str) -> str:
    return f"{player} has it."


def back_to(player: str) -> str:
    return f"Back to {player}."


def vote(word: str) -> str:
    return f"Time to vote. Does {f'the word {word}' if word else 'the word'} stand, or fail?"


def voted(*, stands: bool) -> str:
    return "It stands." if stands else "It fails."


def loses(before: Bomb, after: Bomb) -> str:
    loser = after.losers[-1]
    if before.tied or (after.lives and not after.lives_left[loser]):
        return f"{loser} is out."
    if after.lives:
        return f"{loser} loses a life. {counted(after.lives_left[loser], 'life', 'lives')} left."
    cards = after.score[loser]
    return f"{loser} takes the card." + (f" That makes {cards}." if cards > 1 else "")


def would_have_worked(word: str) -> str:
    return f"You could have said: {word}."


def robot_says(word: str) -> str:
    return f"{word.title()}!"


def remember(word: str) -> str:
    return f"Shall I remember the word: {word}?"


def letter_so_far(letter: str, *, may_stop: bool) -> str:
    return f"{letter}. Next letter, or say: that's it." if may_stop else f"{letter}."


def tie(players: Sequence[str]) -> str:
    return f"It's a tie between {listed(players)}. Whoever loses a tie-break is out."


def score(cards: Mapping[str, int]) -> str:
    if not any(cards.values()):
        return "Nobody has a card."
    return " ".join(f"{group}: {counted(count, 'card')}." for count, group in _grouped(cards))


def lives(left: Mapping[str, int]) -> str:
    return " ".join(f"{group}: {counted(count, 'life', 'lives')}." for count, group in _grouped(left)[::-1])


def _grouped(counts: Mapping[str, int]) -> list[tuple[int, str]]:
    return [(n, listed([player for player in counts if counts[player] == n])) for n in sorted(set(counts.values()))]


def cards_left(number: int) -> str:
    return counted(number, "more card")


def highlights(longest: Answer | None, quickest: Answer | None) -> str:
    if longest is None or quickest is None:
        return ""
    return (
        f"The longest word was {longest.word}, from {longest.player}. "
        f"The quickest was {quickest.word}, from {quickest.player}, in {counted(quickest.seconds or 0.1, 'second')}."
    )
