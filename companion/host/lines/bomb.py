"""Lines for Pass the Bomb."""

from collections.abc import Mapping, Sequence

from companion.host.lines.common import counted, listed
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
CHANGE_LOSER, SHORTEN = "Change the loser", "Shorten the game"

VOTE = "Boom! Time to vote. Does the word stand, or fail?"
WHO_HELD_IT = "Who really had the bomb?"
HOW_MANY_MORE = "How many more cards?"
CANNOT_SHORTEN = "We are nearly at the end already."
NO_LOSER_TO_CHANGE = "There is no loser to change."
ROUND_UNDONE = "Undone. We'll play that round again."

DIE_NAMES = {Face.TICK: "Tick", Face.TICKTACK: "Tick tack", Face.BOMB: "Bomb"}
DIE_RULES = {Face.TICK: "not at the start", Face.TICKTACK: "anywhere", Face.BOMB: "not at the end"}

# The first that does not hold the card's letters is used, so that the box never gives an answer away.
LETTER_WORDS = {
    "A": ("apple", "animal", "acorn"), "B": ("banana", "butterfly", "baby"), "C": ("carrot", "camel", "cookie"),
    "D": ("dinosaur", "doctor", "daddy"), "E": ("elephant", "engine", "echo"), "F": ("forest", "family", "fish"),
    "G": ("garden", "gorilla", "guitar"), "H": ("hotel", "hospital", "happy"), "I": ("island", "insect", "idea"),
    "J": ("jacket", "jungle", "juice"), "K": ("kitchen", "kangaroo", "key"), "L": ("lemon", "lion", "ladder"),
    "M": ("monkey", "music", "magic"), "N": ("number", "nothing", "needle"), "O": ("orange", "ocean", "octopus"),
    "P": ("pencil", "potato", "pizza"), "Q": ("question", "queen", "qatar"), "R": ("rabbit", "river", "rocket"),
    "S": ("sunshine", "summer", "sofa"), "T": ("tiger", "table", "tomato"), "U": ("umbrella", "uniform", "ugly"),
    "V": ("violin", "volcano", "vegetable"), "W": ("window", "water", "wolf"), "X": ("x-ray", "xylophone"),
    "Y": ("yellow", "yesterday", "young"), "Z": ("zebra", "zero", "zoo"),
}  # fmt: skip


def letter_word(letter: str, card: str, lexicon: Lexicon) -> str:
    def gives_away(word: str) -> bool:
        return any(card.lower() in spelling for spelling in lexicon.spellings(word.replace("-", "")))

    return next((word for word in LETTER_WORDS[letter] if not gives_away(word)), "")


def spelled(card: str, lexicon: Lexicon) -> str:
    words = ((letter, letter_word(letter, card, lexicon)) for letter in card)
    return " ".join(f"{letter}, for {word}." if word else f"{letter}." for letter, word in words)


def die(face: Face) -> str:
    return f"{DIE_NAMES[face]}: {DIE_RULES[face]}."


def title(number: int, cards: int, *, is_tie_break: bool) -> str:
    if is_tie_break:
        return "Tie-break"
    return "Last card" if number == cards else f"Card {number} of {cards}"


def to_start(title: str, starter: str) -> str:
    return f"{title}. {starter}, press the button."


def holder(player: str) -> str:
    return f"{player}."


def has_the_bomb(player: str) -> str:
    return f"{player} has it."


def back_to(player: str) -> str:
    return f"Back to {player}."


def takes_card(player: str, cards: int) -> str:
    return f"Boom! {player} takes the card." + (f" That makes {cards}." if cards > 1 else "")


def drops_out(player: str) -> str:
    return f"Boom! {player} is out."


def tie(players: Sequence[str]) -> str:
    return f"It's a tie between {listed(players)}."


def score(cards: Mapping[str, int]) -> str:
    groups = ([player for player in cards if cards[player] == count] for count in sorted(set(cards.values())))
    return " ".join(f"{listed(group)}: {counted(cards[group[0]], 'card')}." for group in groups)


def cards_left(number: int) -> str:
    return counted(number, "more card")


def level_with_last(cards: int) -> str:
    return f"You start with {counted(cards, 'card')}."
