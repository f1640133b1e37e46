"""For any game: the lobby, menus, questions, faults and the displays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from companion.english import names
from companion.english.commands import Command, command, ways
from companion.english.patterns import counted, line, listed
from companion.english.talk import NUMBERS
from companion.messages.inputs import Device
from companion.words.spelling import letters

ROBOT = "Robot"
SEAT_COLOURS = (
    "Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Pink", "White", "Black", "Brown", "Silver", "Gold",
)  # fmt: skip

YES, NO = command("yes", "Yes"), command("no", "No")
UNDO = command("undo", "Undo")
NEVER_MIND = command("back", "Never mind")
SAY_AGAIN = command("repeat", "Say again")
HELP = command("help", "Help")
PAUSE, CARRY_ON = command("pause", "Pause"), command("resume", "Carry on")
LOUDER, QUIETER = command("louder", "Louder"), command("quieter", "Quieter")
SLOWER, FASTER = command("slower", "Speak slower"), command("faster", "Speak faster")
SCORE = command("score", "The score")
WHOSE_TURN = command("whose-turn", "Whose turn")
RULES = command("rules", "The rules")
ABANDON, RESTART = command("abandon", "Quit the game", intent="quit"), command("restart", "Start again")
STOP = command("stop", "Stop for now", intent=ABANDON.intent)
STOP_FOR_NOW = Command("stop", STOP.label)  # for the menus, where it needs an intent of its own
SHORTEN = command("shorten", "Shorten the game")
JOIN, LEAVE = command("join", "Add a player"), command("leave", "Remove a player")
SOMEONE_NEW = command("someone-new", "Someone new")
HOUSE_RULES = command("house-rules", "House rules")
THE_CODE = command("code", "The screen's code")
LAST_GAME = replace(CARRY_ON, label="Our last game")
PLAY_AGAIN = command("play-again", "Play again?")
ANOTHER_GAME = command("another-game", "Another game", intent="no")
WHAT_GAMES = command("what-games", "The games", intent="help")
SWITCH_OFF = command("switch-off", "That's all", intent="quit")
STOP_AND_SWITCH_OFF = command("stop-and-switch-off", "Switch off", intent="quit")
SAVE, WE_KNOW = command("save", "Save the game", PAUSE.intent), ways("we-know")
BE_BRIEF = command("brief", "Keep it brief", intent="rule:brief")
DONE = command("done", "That's it")
IMPOSSIBLE = "none"  # the intent of an answer that gets only the reason why not

# More ways to answer particular questions.
SAME_PLAYERS, NEW_PLAYERS, NEW_GAME = ways("same-players"), ways("new-players"), ways("new-game")
FIRST, SECOND, LAST, ANY_GAME = ways("first"), ways("second"), ways("last"), ways("any-game")
SOMEONE_JOINS, SEVERAL_JOIN, SEVERAL_LEAVE = ways("join-named"), ways("join-several"), ways("leave-several")

HELLO, HELLO_AGAIN = "Hello! I'm ready to play.", "Hello!"
SORRY = ("Sorry?", "Pardon?", "Sorry, what was that?")
GOODBYE = "Thanks for playing. Goodbye!"
NOT_UNDERSTOOD = "I did not understand that."
WHICH_GAME = "Which game?"
WHICH_RULES = "The rules of which game?"
HOW_MANY = "How many players?"
PAUSED = "Paused."
SAVED = "The game is saved. You can unplug me, and I'll offer it next time."
KEPT, NOT_SAVED = "I'll keep this game for next time.", "I can't save just now. Don't switch me off until I can."
PAUSE_HINT = "Press to carry on, or hold for the menu."
ASLEEP = "I'll rest now. Press the button to wake me."
WAKE_UP, PLAY_ON = "Wake up", "Play on"
UNDONE = "Undone."
NOTHING_TO_UNDO = "There is nothing to undo."
REALLY_ABANDON = "Do you really want to end this game?"
REALLY_RESTART = "Start this game again from the beginning?"
HEAR_THE_RULES = "Would you like to hear the rules?"
HOW_TO_PAUSE = "To pause at any time, say: wait. Or hold the button."
MENU_HELP = "Say: carry on, when you are ready."
PACE = "I'll talk like this."
COMEBACK = ("What a comeback!", "And from so far behind!")
WINS = ("{} wins! Well played.", "And the winner is {}!", "{} wins! Good game, everyone.")
WHO_IS_LEAVING = "Who is leaving?"
CANNOT_JOIN = "Nobody can join just now. Wait for the next game."
TOO_FEW = "We need two players. You can quit the game instead."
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
left = line("Goodbye, {}.")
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
def naming(player: str) -> Command:
    return Command(f"name:{letters(player)}", player, ways("naming").about("name", names.spoken(player)))


@lru_cache(64)
def joining(player: str) -> Command:
    return Command(JOIN.intent, f"Add {player}", SOMEONE_JOINS.about("name", names.spoken(player)))


@lru_cache(64)
def leaving(player: str) -> Command:
    return Command(LEAVE.intent, f"Remove {player}", ways("leave-named").about("name", names.spoken(player)))


@lru_cache(8)
def quitting_for(game: str) -> Command:
    return Command(STOP.intent, f"Play {game} instead", ways("quit-for-another").about("game", game.lower()))


def players(number: int) -> Command:
    said = ways("players").about("number", NUMBERS.get(number, ""))
    return Command(f"players:{number}", counted(number, "player"), said + ways("alone") if number == 1 else said)


def recount(number: int) -> Command:
    """A bare number will not do, since "who is youngest?" may get an age."""
    return replace(players(number), ways=ways("recount").about("number", NUMBERS[number]))


def tally(wins: Mapping[str, int]) -> str:
    return f"Wins today: {listed([f'{player} {count}' for player, count in wins.items()])}."


def press_or_hold(first: str, second: str) -> str:
    return f"Press for {first.lower()}, hold for {second.lower()}."


def invitation(address: str, port: int, code: str) -> str:
    place = address.replace(".", " dot ")
    return f"For the table screen, go to {place}, port {port}. The code is {', '.join(code)}."
