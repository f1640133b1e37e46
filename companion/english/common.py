"""For any game: the lobby, menus, questions, faults and the displays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from companion.english import names
from companion.english.intents import Intent, Phrasings, intent, phrasings, saying
from companion.english.patterns import counted, line, listed
from companion.english.talk import NUMBERS
from companion.messages.inputs import Device
from companion.words.spelling import letters

ROBOT = "Robot"
SEAT_COLOURS = (
    "Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Pink", "White", "Black", "Brown", "Silver", "Gold",
)  # fmt: skip

YES, NO = intent("yes", "Yes"), intent("no", "No")
UNDO = intent("undo", "Undo")
NEVER_MIND = intent("back", "Never mind")
SAY_AGAIN = intent("repeat", "Say again")
HELP = intent("help", "Help")
CANCEL = saying("cancel [that]", "never mind", "forget it", "go back")
PAUSE, CARRY_ON = intent("pause", "Pause"), intent("resume", "Carry on")
LOUDER, QUIETER = intent("louder", "Louder"), intent("quieter", "Quieter")
SLOWER, FASTER = intent("slower", "Speak slower"), intent("faster", "Speak faster")
SCORE = intent("score", "The score")
WHOSE_TURN = intent("whose-turn", "Whose turn")
RULES = intent("rules", "The rules")
ABANDON, RESTART = intent("abandon", "Quit the game", id="quit"), intent("restart", "Start again")
STOP = intent("stop", "Stop for now", id=ABANDON.id)
STOP_FOR_NOW = Intent("stop", STOP.label)  # for the menus, where it needs an intent of its own
SHORTEN = intent("shorten", "Shorten the game")
LENGTHEN = intent("lengthen", "Lengthen the game")
JOIN, LEAVE = intent("join", "Add a player"), intent("leave", "Remove a player")
SOMEONE_NEW = intent("someone-new", "Someone new")
ALL_NEW = intent("new-players", "New players")
HOUSE_RULES = intent("house-rules", "House rules")
LAST_GAME = replace(CARRY_ON, label="Our last game")
PLAY_AGAIN = intent("play-again", "Play again?")
ANOTHER_GAME = intent("another-game", "Another game", id="no")
WHAT_GAMES = intent("what-games", "The games", id="help")
SWITCH_OFF = intent("switch-off", "That's all", id="quit")
STOP_AND_SWITCH_OFF = intent("stop-and-switch-off", "Switch off", id="quit")
END_THE_LESSON = intent("we-know", "We know how to play")
SAVE, WE_KNOW = intent("save", "Save the game", PAUSE.id), phrasings("we-know")
BE_BRIEF = intent("brief", "Keep it brief", id="rule:brief")
DONE = intent("done", "That's it")
IMPOSSIBLE = "none"  # the intent of an answer that gets only the reason why not

# More ways to answer particular questions.
NEW_GAME = phrasings("new-game")
FIRST, SECOND, LAST, ANY_GAME = phrasings("first"), phrasings("second"), phrasings("last"), phrasings("any-game")
TALK = phrasings("talk")
SOMEONE_JOINS = phrasings("join-named")
SEVERAL_JOIN, SEVERAL_LEAVE = phrasings("join-several"), phrasings("leave-several")

HELLO, HELLO_AGAIN = "Hello! I'm ready to play.", "Hello!"
SORRY = ("Sorry?", "Pardon?", "Sorry, what was that?")
GOODBYE = "Thanks for playing. Goodbye!"
NOT_UNDERSTOOD = "I did not understand that."
WHICH_GAME = "Which game?"
WHICH_RULES = "The rules of which game?"
HOW_MANY = "How many players?"
PAUSED, PAUSE_HINT = "Paused.", "Press to carry on, or hold for the menu."
SAVED = "The game is saved. You can unplug me, and I'll offer it next time."
KEPT, NOT_SAVED = "I'll keep this game for next time.", "I can't save just now, so switching me off may lose this game."
NO_GAME_TO_SAVE = "There is no game to save. Your records are safe."
ASLEEP = "I'll rest now. Press the button to wake me."
WAKE_UP, PLAY_ON = "Wake up", "Play on"
UNDONE = "Undone."
NOTED = "Got it."  # it is ready in advance, and is said while a longer reply is made
NOTHING_TO_UNDO = "There is nothing to undo."
REALLY_ABANDON = "Do you really want to end this game? To keep it, say: stop for now."
REALLY_RESTART = "Start this game again from the beginning?"
HEAR_THE_RULES = "Would you like to hear the rules?"
HOW_TO_PAUSE = "To pause at any time, say: wait. Or hold the button."
HOW_TO_CARRY_ON = "Say: carry on, when you are ready."
PACE = "I'll talk like this."
COMEBACK = ("What a comeback!", "And from so far behind!")
WINS = ("{} wins! Well played.", "And the winner is {}!", "{} wins! Good game, everyone.")
TEAM_WINS = ("{} win! Well played.", "And the winners are {}!")
WHO_HAS_CHANGED = "Who has left or joined? Or say how many are playing."
WHO_IS_LEAVING = "Who is leaving?"
CANNOT_JOIN = "Nobody can join just now. Wait for the next game."
TOO_FEW = "We need two players. To keep the game for later, say: stop for now."
FUSE_HELD = "The fuse is paused. Press to play on with the button."

KEYS = "Enter is the button. Type /hold to hold it, or type anything that you would say. Ctrl-C stops."
BY_BUTTON, TRY = "passed with the button", "Try:"
ENTER_THE_CODE, TOO_MANY_TRIES = "Enter the code that the box reads out.", "Too many tries. Wait a minute."
WRONG_CODE, TOO_MANY_SCREENS = 'That is not the code. Ask the box: "What\'s the code?"', "Too many screens are open."
WRONG_HOST = "This page is only for the table. Open it by the box's own name or IP address."

DEVICE_FAULTS = {
    Device.MICROPHONE: "I can't hear anything. My microphone may be unplugged or muted. You can use the button.",
    Device.SPEAKER: "I can't find a speaker.",
    Device.RECOGNISER: "My hearing has stalled. One moment.",
    Device.VOICE: "My voice isn't working.",
    Device.BUTTON: "The button seems to be stuck.",
    Device.PINS: "I can't reach my button or my buzzer.",
    Device.SAVED_GAMES: "Some of my saved games were damaged. I have kept all that I could read.",
    Device.STORAGE: "I can't save games just now, but we can still play.",
    Device.OWN_WORDS: "I can't write that word down, so I will only remember it until I am switched off.",
    Device.SETTINGS: "There is a mistake in my settings file, so I'm using the usual setting instead.",
}
DEVICE_BACK = {
    Device.MICROPHONE: "The microphone is back.",
    Device.SPEAKER: "The speaker is back.",
    Device.RECOGNISER: "I can hear again.",
    Device.VOICE: "My voice is back.",
    Device.BUTTON: "The button is free again.",
    Device.STORAGE: "I can save games again.",
}

how_to_choose = line("Hold the button for: {}. Press for other choices.")
offer = line("{}?")
did_you_say = line("Did you say: {}?")
volume = line("Volume {}.")
offer_resume = line("Shall we carry on with our game of {}?")
joined = line("Welcome! You are {}, and you play after {}.")
joined_a_team = line("Welcome, {}! You play with {}.")
left = line("Goodbye, {}.")
has_won = line("{} won.")
whose_turn = line("It's {}'s turn.")
is_playing = line("{} is playing already.")
you_can_say = line("You can say: {:or}.")
for_how_many = line("{} is for {} to {}.")
which_game = line(WHICH_GAME + " {:or}?")
same_players = line("Same players: {}?")
these_players = line("Is it {} playing?")
seats = line("Going round to the left, you are {}.")
opening = line("{0}, with {1}.")


@lru_cache(64)
def naming(player: str) -> Intent:
    return Intent(f"name:{letters(player)}", player, phrasings("naming").about("name", names.spoken(player)))


@lru_cache(64)
def joining(player: str) -> Intent:
    return Intent(JOIN.id, f"Add {player}", SOMEONE_JOINS.about("name", names.spoken(player)))


@lru_cache(64)
def leaving(player: str) -> Intent:
    return Intent(LEAVE.id, f"Remove {player}", phrasings("leave-named").about("name", names.spoken(player)))


def dropping(player: str) -> Intent:
    """Return an intent of its own for each player, which a bare name asks for too."""
    return replace(leaving(player).also(naming(player).phrasings), id=f"{LEAVE.id}:{letters(player)}")


@lru_cache(8)
def quitting_for(game: Intent) -> Intent:
    said = replace(phrasings("quit-for-another").about("game", game.label.lower()), kinds=game.phrasings.kinds)
    return Intent(STOP.id, f"Play {game.label} instead", said)


def players(number: int) -> Intent:
    said = phrasings("players").about("number", NUMBERS.get(number, ""))
    return Intent(f"players:{number}", counted(number, "player"), said + phrasings("alone") if number == 1 else said)


def same_as_ever(number: int) -> Phrasings:
    return phrasings("same-players") + this_many(number).phrasings


@lru_cache(16)
def this_many(number: int) -> Intent:
    """Return the intent of "just the four of us", as an answer to whether the players are the same."""
    return Intent(NO.id, counted(number, "player"), phrasings("all-of-us").about("number", NUMBERS[number]))


def recount(number: int) -> Intent:
    """Return the intent that corrects the count. A bare number will not do, since "who is youngest?" may get an age."""
    return replace(players(number), phrasings=phrasings("recount").about("number", NUMBERS[number]))


def tally(wins: Mapping[str, int]) -> str:
    return f"Wins today: {listed([f'{player} {count}' for player, count in wins.items()])}."


def press_or_hold(first: str, second: str) -> str:
    return f"Press for {first.lower()}, hold for {second.lower()}."
