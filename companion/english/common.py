"""For any game: the lobby, menus, questions, faults and the displays."""

from collections.abc import Sequence

from companion.english.patterns import Command, command, counted, line, listed, ways
from companion.english.talk import NUMBERS, core
from companion.messages.inputs import Device
from companion.words.romanising import romanised
from companion.words.spelling import letters

ROBOT = "Robot"
SEAT_COLOURS = (
    "Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Pink", "White", "Black", "Brown", "Silver", "Gold",
)  # fmt: skip

YES = command("yes", "Yes", "yes, yeah, yep, yup, yes please, yes we do, that's right")
NO = command("no", "No", "no, nope, no thanks|thank_you, not now")
UNDO = command("undo", "Undo", "undo that|it|, take that back")
NEVER_MIND = command("back", "Never mind", "never mind, cancel, go back, nobody").also(*UNDO.phrasings)
SAY_AGAIN = command(
    "repeat", "Say again", "say that|it| again, repeat that, pardon, what was that, what did you say, help"
)
PAUSE = command("pause", "Pause", "pause the| game, pause, time out, open| the| menu, help")
CARRY_ON = command("resume", "Carry on", "carry on, continue, resume the_game|game|, keep going|playing, unpause")
LOUDER = command("louder", "Louder", "louder, speak up|louder, volume up, turn it up")
QUIETER = command("quieter", "Quieter", "quieter, volume down, turn it down, too loud")
SCORE = command("score", "The score", "what's|what_is| the score, score, who's|who_is winning")
RULES = command("rules", "The rules", "explain|what_are| the rules, rules, how do we|you play")
QUIT = command("quit", "Quit the game", "quit|end|stop the| game, i| quit, stop playing, we want to stop")
JOIN = command("join", "Add a player", "add a|another player, new player, can i join|play, someone is joining")
SOMEONE_NEW = command("someone-new", "Someone new", "someone|somebody new|else, a| new player")
LEAVE = command("leave", "Remove a player", "remove a|the player, i'm|someone_is leaving, i have to go")
HOUSE_RULES = command("house-rules", "House rules", "change| the| house rules, options, settings")
THE_CODE = command("code", "The screen's code", "what's|what_is| the code, the screen")
LAST_GAME = Command("resume", "Our last game", CARRY_ON.phrasings)
PLAY_AGAIN = command("play-again", "Play again?", "let's| play again, again, rematch, one more game|")
SWITCH_OFF = command(
    "quit", "That's all", "that's all|enough, we're finished|done, goodbye, good night, switch|turn off, quit"
)

# More ways to say yes or no to particular questions.
SAME_PLAYERS, NEW_PLAYERS = ways("the| same players, the| same"), ways("new|different players, change the| players")
NEW_GAME = ways("a| new game, another|a_different game, start again")

HELLO = "Hello! I'm ready to play."
GOODBYE = "Thanks for playing. Goodbye!"
NOT_UNDERSTOOD = "I did not understand that."
WHICH_RULES = "The rules of which game?"
HOW_MANY = "How many players?"
WHO_IS_YOUNGEST = "Who is youngest?"
PAUSED = "Paused."
ASLEEP = "I'll rest now. Press the button to wake me."
UNDONE = "Undone."
NOTHING_TO_UNDO = "There is nothing to undo."
REALLY_QUIT = "Do you really want to end this game?"
WHO_IS_LEAVING = "Who is leaving?"
CANNOT_JOIN = "Nobody can join just now. Wait for the next game."
CANNOT_LEAVE = "We need two players. You can quit the game instead."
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
wins = line("{} wins! Well played.")
which_game = line("Which game? {:or}?")
same_players = line("Same players as last time: {}?")
these_players = line("Is it {} playing?")
seats = line("Going round to the left, you are {}.")
opening = line("{0}, with {1}.")


def naming(player: str) -> Command:
    name = core(romanised(player))
    said = (name, f"{name} is", f"{name} is the youngest", f"it's {name}", f"it was {name}")
    return Command(f"name:{letters(player)}", player, said if name else ())


def players(number: int) -> Command:
    word = NUMBERS[number]
    pattern = "one player|, just|only me" if number == 1 else f"{word} players|, there_are| {word} of us, we are {word}"
    return command(f"players:{number}", counted(number, "player"), pattern)


def press_or_hold(first: str, second: str) -> str:
    return f"Press for {first.lower()}, hold for {second.lower()}."


def invitation(address: str, port: int, code: str) -> str:
    place = address.replace(".", " dot ")
    return f"For the table screen, go to {place}, port {port}. The code is {', '.join(code)}."


def who_is_joining(known: Sequence[str]) -> str:
    return f"Who is joining: {listed([*known, SOMEONE_NEW.label.lower()], 'or')}?"
