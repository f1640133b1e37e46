"""Everything that the table can say, in the natural ways to say it.

Phrases are lower case with no punctuation. While the fuse burns, only those of two words or more count.
"""

from collections.abc import Sequence
from itertools import product

from companion.words.romanising import romanised
from companion.words.talk import NUMBERS, core
from companion.words.verdicts import Face

Phrases = tuple[str, ...]


def ways(pattern: str) -> Phrases:
    """Phrases between commas. Within one, "a|b" is either word, and "a|" may be left out."""
    return tuple(
        " ".join(filter(None, words)).replace("_", " ")
        for phrase in pattern.split(",")
        for words in product(*(slot.split("|") for slot in phrase.split()))
    )


YES = ways("yes, yeah, yep, yup, yes please, yes we do, that's right")
NO = ways("no, nope, no thanks|thank_you, not now")
NEVER_MIND = ways("never mind, cancel, go back, nobody")
SAY_AGAIN = ways("say that|it| again, repeat that, pardon, what was that, what did you say, help")
PAUSE = ways("pause the| game, pause, time out, open| the| menu, help")
CARRY_ON = ways("carry on, continue, resume the_game|game|, keep going|playing, unpause")
LOUDER = ways("louder, speak up|louder, volume up, turn it up")
QUIETER = ways("quieter, volume down, turn it down, too loud")
UNDO = ways("undo that|it|, take that back")
SCORE = ways("what's|what_is| the score, score, who's|who_is winning")
RULES = ways("explain|what_are| the rules, rules, how do we|you play")
QUIT = ways("quit|end|stop the| game, i| quit, stop playing, we want to stop")
JOIN = ways("add a|another player, new player, can i join|play, someone is joining")
SOMEONE_NEW = ways("someone|somebody new|else, a| new player")
LEAVE = ways("remove a|the player, i'm|someone_is leaving, i have to go")

HOUSE_RULES = ways("change| the| house rules, options, settings")
THE_CODE = ways("what's|what_is| the code, the screen")

PLAY_AGAIN = ways("let's| play again, again, rematch, one more game|")
SAME_PLAYERS = ways("the| same players, the| same")
NEW_PLAYERS = ways("new|different players, change the| players")
NEW_GAME = ways("a| new game, another|a_different game, start again")
SWITCH_OFF = ways("that's all|enough, we're finished|done, goodbye, good night, switch|turn off, quit")

BOMB = ways("let's_play|play|can_we_play| pass the bomb, the| bomb, let's_play|play| the bomb game")
NEXT_ROUND = ways("next round|card, start the round, light the fuse, we're|we_are| ready, let's go|start, start")
THE_CARD = ways("what's|what_is the card, what letters, what are the letters")
PASS_IT_BACK = ways("pass it|the_bomb| back, give it back, that's not a word")
WORD_STANDS = ways("the| word stands, the| word is good, allow it, it's a real word")
WORD_FAILS = ways("the| word fails, the| word is bad, not allowed")
STANDS, FAILS = (*WORD_STANDS, "stands", "stand"), (*WORD_FAILS, "fails", "fail")  # once no answer is expected
CHANGE_LOSER = ways("change the loser, wrong loser|player|person, it wasn't me")
SHORTEN = ways("shorten the game, a| shorter game, make it shorter")

THATS_IT = ways("that's it|all, done, finished")
FACES = {
    Face.TICK: ways("tick, not at the start"),
    Face.TICKTACK: ways("tick|tic tack|tock|tac, anywhere"),
    Face.BOMB: ways("the| bomb, not at the end"),
}

DYNAMITE = ways("let's_play|play|can_we_play|i_want_to_play| dynamite")
BOX_ROLLS = ways("you roll the_die|the_dice|, the| box rolls")
WE_ROLL = ways("we|we'll roll the_die|the_dice|, the| real die|dice")
NO_BOARD = ways("no board, we have no board, tell the| story")
ROLL = ways("roll the| die|dice, roll it|for_me|, my turn|go")
PLUNGE = ways("push the plunger, blow it up, kaboom")
EXPLOSION = ways("an| explosion, i rolled|got an| explosion")
NONE_STAYED = ways("none, none of them, none stayed in|, they all fell out|, all gone")
WHERE_AM_I = ways("where am i, where are we, where is everyone|everybody, whose turn|go is it")
FIX_BOARD = ways("fix|correct the board, the board is wrong, that's wrong")
FIX_SIDE = ways("the| pieces, a| side, the| bridge")
FIX_TOKEN = ways("a| player, a| token, where i am")
FIX_TURN = ways("whose| turn, the turn")
ON_THE_TOWER = ways("on| the| tower")
CHANGE_TOWERS = ways("change|choose|swap colours|towers")


def naming(player: str) -> Phrases:
    name = core(romanised(player))
    return (name, f"{name} is", f"{name} is the youngest", f"it's {name}", f"it was {name}") if name else ()


def label(text: str) -> Phrases:
    """A choice's own label, or just its number or its main words: "three lives", "three"; "the deck", "deck"."""
    first, *rest = core(text).split() or [""]
    short = first if first in NUMBERS.values() else " ".join(rest) if first in ("the", "our") else ""
    return tuple(filter(None, (core(text), short)))


def counting(number: int, unit: str) -> Phrases:
    return ways(f"{NUMBERS[number]} {unit}|")


def players(number: int) -> Phrases:
    if number == 1:
        return ways("one player|, just|only me")
    word = NUMBERS[number]
    return (*counting(number, "players"), *ways(f"there_are| {word} of us, we are {word}"))


def rolled(number: int) -> Phrases:
    return ways(f"i_rolled|i_got|it's a| {NUMBERS[number]}, {NUMBERS[number]}")


def side(colour: str) -> Phrases:
    return (core(colour), *(f"{the}{core(colour)} side" for the in ("", "the ")))


def side_blew(colour: str) -> Phrases:
    return tuple(f"{named} {blew}" for named in side(colour)[1:] for blew in ("blew", "blew up", "exploded"))


def pieces(holes: Sequence[int]) -> Phrases:
    """Naming holes on one side, counted from one: "one and three stayed in"."""
    words = [NUMBERS[hole] for hole in holes]
    listed = "_".join([*words[:-1], "and", words[-1]] if len(words) > 1 else words)
    return ways(f"{'pieces' if len(words) > 1 else 'piece'}| {listed} stayed_in|stayed|")


def tower(colour: str) -> Phrases:
    return (core(colour), *(f"{the}{core(colour)} tower" for the in ("", "the ", "on the ")))
