"""Greetings, records and awards. Each line is said only when it is true."""

from collections.abc import Mapping, Sequence
from functools import cache

from companion.english.intents import Intent, intent, phrasings
from companion.english.patterns import counted, line, listed

RECORDS = intent("records", "The records")
LAST_WINNER = intent("last-winner", "Who won last time", id=RECORDS.id)
WINS = intent("wins", "Everyone's wins", id=RECORDS.id)
LONGEST_WORD = intent("longest-word", "The longest word", id=RECORDS.id)

NO_LONGEST_WORD = "There is no longest word yet."
NO_RECORDS = "There are no records yet. Finish a game first."
WINNER_FORGOTTEN = "I've forgotten who won last time."

won_last_time = line("{} won last time.")
won_the_game = line("{0} won our last game of {1}.")
never_finished = line("We haven't finished a game of {} yet.")
their_longest_word = line("{0}'s longest word is {1}.")
on_a_streak = line("{0} has won {1} in a row.")
champion = line("{} is champion.")
streak_record = line("That's {} in a row: a new family record!")
longest_streak = line("Most wins in a row: {0}, with {1}.")
longest_word = line("Longest word: {1}, by {0}.")
most_answers = line("Most answers in a game: {0}, with {1}.")
new_word_record = line("A record word, {}!")

# Awards, for a game against the fuse.
word_record = line("{0} set a family record, with the word {1}.")
answers_record = line("{0} set a family record, with {1} answers.")
best_answers = line("A personal best for {0}: {1} answers.")
best_word = line("A personal best for {0}: the word {1}.")
gave_the_most = line("{0} gave the most answers: {1}.")
had_the_longest = line("{0} had the longest word: {1}.")
own_longest = line("{0} thought of {1}.")
stayed_safe = line("{0} dodged the bang {1} times in a row.")

# For Dynamite.
built_the_most = line("{0} built the most: {1} pieces.")
moved_furthest = line("{0} made the biggest move: {1} steps.")
blew_the_most = line("{0} set off the most explosions: {1}.")
leapt = line("{0} went {1} steps in one turn.")
never_fell = line("{} never fell off.")

# For anyone.
first_game = line("{} finished a first game with me.")
games_played = line("{0} has now played {1} games.")
saw_it_through = line("{} played to the very end.")


@cache
def last_winner_of(game: str) -> Intent:
    return Intent(RECORDS.id, f"Who won {game}", phrasings("last-winner-of").about("game", game.lower()))


def _about(seconds: float) -> str:
    """Tenths mean nothing to a child."""
    return "less than a second" if seconds < 1 else counted(round(seconds), "second")


def escaped(player: str, seconds: float, *, is_closest: bool) -> str:
    escape = "had the closest escape" if is_closest else "escaped"
    return f"{player} {escape}, with {_about(seconds)} to spare."


def was_quickest(player: str, seconds: float) -> str:
    return f"{player} had the quickest answer, in {_about(seconds)}."


def gave(player: str, answers: int) -> str:
    return f"{player} gave {counted(answers, 'good answer')}."


def built(team: Sequence[str], pieces: int) -> str:
    return f"{listed(team)} built {counted(pieces, 'piece')} of bridge."


def kept_going(team: Sequence[str], falls: int) -> str:
    return f"{listed(team)} fell {_times(falls)}, and kept going."


def set_off(team: Sequence[str], blasts: int) -> str:
    return f"{listed(team)} set off the dynamite {_times(blasts)}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def has_won(player: str, wins: int, played: int) -> str:
    if wins:
        return f"{player} has won {counted(wins, 'game')} out of {played}."
    return f"{player} has played {counted(played, 'game')}, and the first win is still to come."


def everyones_wins(wins: Mapping[str, int]) -> str:
    (leader, most), *others = wins.items()
    rest = [f"{name} {count or 'none yet'}" for name, count in others]
    first = f"{leader} has won {counted(most, 'game')}"
    return f"{listed([first, *rest])}."


def most_wins(leaders: Sequence[str], wins: int) -> str:
    return f"Most wins: {listed(leaders)}, with {wins}."
