"""For any game that is played against the fuse."""

from collections.abc import Mapping

from companion.english.patterns import Command, command, counted, line, listed
from companion.english.talk import NUMBERS
from companion.games.bomb import Bomb
from companion.messages import views
from companion.records import Answer

NEXT_ROUND = command(
    "next", "Next round", "next round|card, start the round, light the fuse, we're|we_are| ready, let's go|start, start"
)
THE_CARD = command("repeat", "The card", "what's|what_is the card, what letters, what are the letters")
PASS_IT_BACK = command("pass-back", "Pass it back", "pass it|the_bomb| back, give it back, that's not a word")
STANDS = command(views.STANDS, "Word stands", "the| word stands, the| word is good, allow it, it's a real word")
FAILS = command(views.FAILS, "Word fails", "the| word fails, the| word is bad, not allowed")
FINAL_STANDS, FINAL_FAILS = STANDS.also("stands", "stand"), FAILS.also("fails", "fail")  # once no answer is expected
CHANGE_LOSER = command("change-loser", "Change the loser", "change the loser, wrong loser|player|person, it wasn't me")
SHORTEN = command("shorten", "Shorten the game", "shorten the game, a| shorter game, make it shorter")

CARDS, LIVES = "Cards", "Lives"
BOOM = "Boom!"
WHO_HELD_IT = "Who really had the bomb?"
HOW_MANY_MORE = "How many more cards?"
CANNOT_SHORTEN = "This game can't be made any shorter."
NO_LOSER_TO_CHANGE = "There is no loser to change."
TOO_SLOW = "Sorry, that was in time, and I was too slow. Nobody loses. We'll play that round again."
COULD_NOT_HEAR = "I may have missed your word, so nobody loses. We'll play that round again."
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
    "not-heard": "is only my guess; say it again",
}

holder = line("{}.")
has_the_bomb = line("{} has it.")
is_holding = line("{} has the bomb")
back_to = line("Back to {}.")
would_have_worked = line("You could have said: {}.")
remember = line("Shall I remember the word: {}?")
to_start, to_start_for_robot = line("{}. {}, press the button."), line("{}. Press the button for {}.")
tie = line("It's a tie between {}. Whoever loses a tie-break is out.")


def title(game: Bomb) -> str:
    number = len(game.losers) + 1
    if game.tied or game.lives:
        return "Tie-break" if game.tied else f"Round {number}"
    return "Last card" if 1 < number == game.cards else f"Card {number} of {game.cards}"


def vote(word: str) -> str:
    return f"Time to vote. Does {f'the word {word}' if word else 'the word'} stand, or fail?"


def voted(stands: bool) -> str:
    return "It stands." if stands else "It fails."


def loses(before: Bomb, after: Bomb) -> str:
    loser = after.losers[-1]
    if before.tied or (after.lives and not after.lives_left[loser]):
        return f"{loser} is out."
    if after.lives:
        return f"{loser} loses a life. {counted(after.lives_left[loser], 'life', 'lives')} left."
    cards = after.score[loser]
    return f"{loser} takes the card." + (f" That makes {cards}." if cards > 1 else "")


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


def cards_left(number: int) -> Command:
    return command(f"cards:{number}", counted(number, "more card"), f"{NUMBERS[number]} more|card|cards|")


def refusal(word: str, reason: str) -> str:
    return f'"{word}" {REFUSALS[reason]}'


def highlights(longest: Answer | None, quickest: Answer | None) -> str:
    if longest is None or quickest is None:
        return ""
    return (
        f"The longest word was {longest.word}, from {longest.player}. "
        f"The quickest was {quickest.word}, from {quickest.player}, in {counted(quickest.seconds or 0.1, 'second')}."
    )
