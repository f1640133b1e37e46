"""For any game that is played against the fuse."""

from collections.abc import Mapping

from companion.english import common
from companion.english.intents import Intent, Phrasings, intent, phrasings, saying
from companion.english.patterns import Variants, counted, line, listed
from companion.english.talk import NUMBERS
from companion.games.bomb import Bomb
from companion.messages import views
from companion.messages.effects import Cue

NEXT_ROUND = intent("next", "Next round")
THE_CARD = intent("the-card", "The card", id="repeat")
CARDS_LEFT = intent("cards-left", "Cards left", id="score")
LAST_WORD = intent("last-word", "The last word", id="repeat")
CLUE, SKIP = intent("clue", "A clue"), intent("skip", "Skip this card")
CHALLENGE, PASS_IT_BACK = intent("challenge", "Challenge"), intent("pass-back", "Pass it back")
STANDS, FAILS = intent(views.STANDS, "Word stands"), intent(views.FAILS, "Word fails")
FINAL_STANDS = STANDS.also(phrasings("final-stands"))  # once the box has asked for the vote
FINAL_FAILS = FAILS.also(phrasings("final-fails"))
UNDO_PASS = common.UNDO.also(phrasings("wrong-pass"))
CHANGE_LOSER = intent("change-loser", "Change the loser")
LAST_ROUND = intent("last-round", "Last card", id="shorten")
END_PRACTICE = intent("end-practice", "End the practice").also(common.WE_KNOW)
PRACTICE = saying("[a] practice [round]", "let's practise")
ASKING_AGAIN = ("what", "pardon", "sorry")  # straight after the card, these are never answers

LIGHT_THE_FUSE, PASS_THE_BOMB = "Light the fuse", "Pass the bomb"
CARDS, LIVES = "Cards", "Lives"
BOOM = ("Bang!", "Kaboom!")
READY = ("Ready?", "Are you ready?", "Shall we?")
# A remark has about a second and a half, if the next fuse is to be lit within ten: scripts/bench/pace.py.
WOULD_HAVE_WORKED = ("How about {}?", "I had {}.")
JUST_IN_TIME = ("Lucky {}!", "Phew, {}!")
RALLY = ("{} words in all!", "That's {} words!")
LONG_WORD = ("Good word, {}!", "Big word, {}!")
NO_WORD_YET, NO_CLUE = "I haven't heard a word yet.", "I'm stuck too. You can say: skip this card."
HERE_IS_A_CLUE, I_KNOW_ONE = "Here's a clue.", "I know one."
CHALLENGED, IT_STANDS, IT_FAILS = "Challenged!", "It stands.", "It fails."
BETWEEN_HELP = "Say: ready, or press the button. You can also ask for the score, the rules, undo, or house rules."
ROUND_HELP = "Say a word, or press the button to pass. You can also say: give me a clue, skip this card, or wait."
VOTE_HELP = "Ask everyone. Say yes if most of you allow the word, or no if not."
FOR_REAL = "Now for real."
PRACTICE_TITLE = "Practice round"
PRACTISE, NOBODY_LOSES = "Would you like a practice round first?", "Nobody loses this one."

# Each is said once in a family's life.
HOW_TO_START = "Press the button, or say: ready."
HOW_TO_PASS = "When I chirp, pass the bomb to your left."
HOW_TO_CHALLENGE = "Play on, or say: pass it back."
HOW_TO_BREAK_A_TIE = "Whoever loses is out."
HOW_TO_VOTE = "Try another word, or vote. Say: word stands, or word fails."
TONES = {
    Cue.REPEATED: "Two beeps: that's been said.",
    Cue.WRONG: "A low note: that doesn't fit.",
    Cue.NOT_HEARD: "Three pips: say it again, or press the button to pass.",
}

WHO_HELD_IT = "Who really had the bomb?"
HOW_MANY_MORE = "How many more cards shall we play?"
HOW_MANY_EXTRA = "How many cards shall I add?"
CANNOT_SHORTEN = "This game can't be made any shorter."
NO_LOSER_TO_CHANGE = "There is no loser to change."
TOO_SLOW = "Sorry, that was in time, and I was too slow. Nobody loses. We'll play that round again."
COULD_NOT_HEAR = "I may have missed your word, so nobody loses. We'll play that round again."
AFTER_THIS_ROUND = "Ask me when this round is over."
ROUND_UNDONE = "Undone. We'll play that round again."

# Shown after the word, by the reason for refusing it.
REFUSALS = {
    "missing-letters": "does not have the letters",
    "at-start": "has the letters at the start",
    "at-end": "has the letters at the end",
    "alone": "is only the letters",
    "repeated": "has been said",
    "derivative": "is a form of a word that has been said",
    "unknown-word": "is new to me; press the button to allow it",
    "not-listed": "is not on my list; press the button to allow it",
    "not-heard": "is only my guess; say it again",
}

holder = line("{}.")
has_the_bomb = line("{} has it.")
is_holding = line("{} has the bomb")
back_to = line("Back to {}.")
last_word = line("I heard {1}, from {0}.")
passed_by_button = line("{} passed with the button.")
unrepeatable = line("{} said a word that I won't repeat.")
how_about = line("How about: {}?")
for_example = line("You could say: {}.")
practice_is_over = line("{} would take the card, and the fewest cards wins. Now for real!")
remember = line("Shall I remember the word: {}?")
starts = line("{} starts.")


def title(game: Bomb) -> str:
    number = len(game.losers) + 1
    if game.tied or game.lives:
        return "Tie-break" if game.tied else f"Round {number}"
    return "Last card" if 1 < number == game.cards else f"Card {number} of {game.cards}"


def milestone(game: Bomb) -> str:
    """Return the title, if it is worth the time that it takes to say."""
    if game.tied or game.lives:
        return ""
    if 1 < len(game.losers) + 1 == game.cards:
        return f"{title(game)}."
    return "Half way." if 2 < len(game.losers) == game.cards // 2 else ""


def tie_break(game: Bomb) -> str:
    """Return who is in it, in playing order, so that it also says who starts."""
    first = game.tied.index(game.starter)
    return f"Tie-break: {listed(game.tied[first:] + game.tied[:first], 'then')}."


def to_go(game: Bomb) -> str:
    if game.tied or game.lives:
        return "We play until one is left."
    return f"{counted(game.cards - len(game.losers), 'card')} to go."


def vote(word: str) -> str:
    return f"Time to vote. Does {f'the word {word}' if word else 'the word'} stand?"


def voted(stands: bool) -> str:
    return IT_STANDS if stands else IT_FAILS


def loses(before: Bomb, after: Bomb) -> Variants:
    """Return the ways to announce the loss, each with a slot for the loser."""
    loser = after.losers[-1]
    if after.winner and (before.tied or after.lives):
        return ("It caught {}. So close!", "It caught {}. Well played!")
    if before.tied or (after.lives and not after.lives_left[loser]):
        return ("{} is out.", "Out goes {}.")
    if after.lives:
        left = counted(after.lives_left[loser], "life", "lives")
        return (f"{{}} has {left} left.", f"{left} left for {{}}.")
    return ("Card to {}.", "One for {}.", "{}'s card.")


def starts_with(word: str) -> str:
    return f"It starts with {', then '.join(word[: min(3, len(word) // 2)].upper())}."


def robot_says(word: str) -> str:
    return f"{word.title()}!"


def score(cards: Mapping[str, int]) -> str:
    if not any(cards.values()):
        return "Nobody has a card."
    return " ".join(f"{group}: {counted(count, 'card')}." for count, group in _grouped(cards))


def lives(left: Mapping[str, int]) -> str:
    return " ".join(f"{group}: {counted(count, 'life', 'lives')}." for count, group in _grouped(left)[::-1])


def _grouped(counts: Mapping[str, int]) -> list[tuple[int, str]]:
    return [(n, listed([player for player in counts if counts[player] == n])) for n in sorted(set(counts.values()))]


def cards_left(number: int) -> Intent:
    said = Phrasings(
        ("{number} [more] [card|cards]",), ("[add|another] {number} [more|extra] [card|cards|round|rounds]",)
    )
    return Intent(f"cards:{number}", counted(number, "more card"), said.about("number", NUMBERS[number]))


def refusal(word: str, reason: str) -> str:
    return f'"{word}" {REFUSALS[reason]}'
