"""Dynamite with no board, told as a story. Nobody has pieces or holes: there are only bridges and towers.

The way home is told as what must still be rolled, since bridge that already stands is crossed for nothing.
"""

from companion.english.common import ROBOT
from companion.english.dynamite import Narrator, called
from companion.english.patterns import Variants, listed
from companion.games.dynamite import NUMBERS, SIDE_LENGTH, SLOTS, Dynamite, Token

STORY_RULES = (
    "Race round four towers, back to your own. Roll a number, and you build that much bridge and run to the end of it. "
    "A bridge that is already there is a free ride. You are safe on a tower. Roll dynamite, and one bridge blows up. "
    "Anyone on it swims back to their last tower. The first one home wins."
)
FREE_RIDE = 2  # steps more than the die gave
TURNS_BETWEEN_STANDINGS = 3
TURNS_TO_LEARN = 2  # that the number is how far it is to home

# A turn should take about 4 s, so each part of it has about one. scripts/bench/story.py times them.
# Where the roller lands. A slot is for a colour.
_ON_A_BRIDGE = ("The {} bridge!", "{} bridge!", "Shaky {} bridge!")
_NEAR_A_TOWER = ("Near the {} tower!", "By the {} tower!")
_ON_A_TOWER = ("Safe on the {} tower!", "Up the {} tower!", "The {} tower!")
_SLIDES = ("Whoosh!", "Free ride!")
_HOME = ("You're home!", "All the way home!")
# How the race stands.
_TAKES_THE_LEAD = ("You take the lead!", "You're in front!", "First place!")
_LEADS = ("You're winning.", "You're first!")
_BEHIND = ("{} is winning.", "{} is ahead.")
_TO_GO_IN_FULL = "{} more to get home."
_TO_GO = ("{} to go.", "{} more!")
_NEARLY_HOME = ("Nearly home!", "Almost home!")  # the next call says which numbers win
# Explosions.
_HOW_TO_PUSH = "Dynamite! Press the button to blow it up!"
_PUSH = ("Dynamite, push it!", "Dynamite, blow it up!")
_HOLD_ON = ("Hold tight, {}!", "Look out, {}!")
_GONE = ("No more {} bridge!", "Bye, {} bridge!")
_MISSED = ("Missed!", "It missed!", "Only smoke!")
_FALLS = ("Swim to {1}, {0}!", "Splash! Swim back, {0}!")
_SETBACKS = ("That was the way home for {}!", "There goes {}'s way home!")
_ESCAPES = ("Phew!", "Lucky!")


class Storyteller(Narrator):
    _CALLS = ("{}.", "Now {}.", "Go, {}!")

    def place(self, token: Token) -> str:
        return self.tower(token.tower) if token.slot is None else f"the {self._colours[token.tower]} bridge"

    def starts(self, token: Token) -> str:
        who = f"{listed(token.team)} are a team, and live" if token.partners else f"{token.player} lives"
        return f"{who} in {self.tower(token.home)}."

    def rolled(self, player: str, number: int) -> str:
        return f"{number}!"

    def built(self, before: Dynamite, after: Dynamite) -> str:
        """Where the roller is now, and at most one piece of news about the race."""
        was = before.roller
        token = after.token(was.player)
        if token.progress == SLOTS:
            return f"{ROBOT} is home!" if token.player == ROBOT else self._vary(_HOME)
        if token.player == ROBOT:
            return self._whereabouts(token, after)
        has_slid = token.progress - was.progress >= len(after.bridges - before.bridges) + FREE_RIDE
        slide = self._vary(_SLIDES) if has_slid else ""
        is_eventful = has_slid or token.slot is None or _is_near_a_tower(token)
        landing = self._landing(token)
        news = self._turning_point(token, before, after) or ("" if is_eventful else self._progress(token, after))
        return f"{slide} {landing} {news}".strip()

    def explosion(self, game: Dynamite, *, is_first: bool) -> str:
        warning = [self._vary(_HOLD_ON).format(called(token)) for token in _in_peril(game)]
        return " ".join([_HOW_TO_PUSH if is_first else self._vary(_PUSH), *warning])

    def blasted(self, before: Dynamite, after: Dynamite, side: int) -> str:
        """Only the worst that it did."""
        fallen = [token for token in after.tokens if token not in before.tokens]
        if fallen:
            return self._vary(_FALLS).format(listed([*map(called, fallen)]), self.place(fallen[0]))
        set_back = [each for each in after.tokens if _is_within_a_roll(each, before) > _is_within_a_roll(each, after)]
        if set_back:
            return self._vary(_SETBACKS).format(listed([*map(called, set_back)]))
        is_hit = before.bridges != after.bridges
        blast = self._vary(_GONE).format(self._colours[side]) if is_hit else self._vary(_MISSED)
        return f"{blast} {self._vary(_ESCAPES)}" if _in_peril(before) else blast

    def restored(self, before: Dynamite, after: Dynamite) -> str:
        return self.moved(before, after)

    def everyone(self, game: Dynamite) -> str:
        in_turn = game.tokens[game.turn :] + game.tokens[: game.turn]
        return " ".join(self._whereabouts(token, game) for token in in_turn)

    def whole_board(self, game: Dynamite) -> str:
        return self.everyone(game)

    def _left_to_do(self, holes: int) -> str:
        return f"{max(1, holes)} more to get home"

    def _whereabouts(self, token: Token, game: Dynamite) -> str:
        return f"{called(token)} is on {self.place(token)}, and needs {_needs(token, game)} more."

    def _landing(self, token: Token) -> str:
        if _is_near_a_tower(token):
            return self._vary(_NEAR_A_TOWER).format(self._colours[(token.tower + 1) % len(self._colours)])
        landing = self._vary(_ON_A_TOWER if token.slot is None else _ON_A_BRIDGE)
        return landing.format(self._colours[token.tower]).capitalize()

    def _turning_point(self, token: Token, before: Dynamite, after: Dynamite) -> str:
        """News that is always told, if there is any."""
        if _is_within_a_roll(token, after):
            return self._vary(_NEARLY_HOME)
        has_taken_the_lead = after.leaders == [token] and before.leaders != [before.roller]
        return self._vary(_TAKES_THE_LEAD) if has_taken_the_lead else ""

    def _progress(self, token: Token, game: Dynamite) -> str:
        """Mostly how far it is, and now and then who leads."""
        if token.tally.turns % TURNS_BETWEEN_STANDINGS == 1 and len(game.leaders) == 1:
            standing: Variants = _LEADS if game.leaders == [token] else _BEHIND
            return self._vary(standing).format(called(game.leaders[0]))
        to_go = _TO_GO_IN_FULL if token.tally.turns <= TURNS_TO_LEARN else self._vary(_TO_GO)
        return to_go.format(_needs(token, game))


def _is_near_a_tower(token: Token) -> bool:
    return (token.progress + 1) % SIDE_LENGTH == 0 and token.progress + 1 < SLOTS


def _in_peril(game: Dynamite) -> list[Token]:
    """The leader, if they are well out on a bridge. To warn everyone would take too long."""
    if len(game.leaders) > 1:
        return []
    return [token for token in game.leaders if token.progress % SIDE_LENGTH > 1 and token.player != ROBOT]


def _needs(token: Token, game: Dynamite) -> int:
    """Even with the way built, it takes a number to get home."""
    return max(1, len(game.gaps(token)))


def _is_within_a_roll(token: Token, game: Dynamite) -> bool:
    return _needs(token, game) <= max(NUMBERS)
