"""Lines for any game: menus, questions, faults and the lobby."""

from collections.abc import Sequence

from companion.host.inputs import Device

SEAT_COLOURS = (
    "Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Pink", "White", "Black", "Brown", "Silver", "Gold",
)  # fmt: skip

YES, NO, NEVER_MIND = "Yes", "No", "Never mind"
CARRY_ON, SAY_AGAIN, PAUSE = "Carry on", "Say again", "Pause"
LOUDER, QUIETER = "Louder", "Quieter"
UNDO, THE_SCORE, THE_RULES, QUIT = "Undo", "The score", "The rules", "Quit the game"
SOMEONE_JOINS, SOMEONE_LEAVES = "Add a player", "Remove a player"
HOUSE_RULES, THE_CODE = "House rules", "The screen's code"
SOMEONE_NEW = "Someone new"
LAST_GAME = "Our last game"
SWITCH_OFF = "That's all"

HELLO = "Hello! I'm ready to play."
GOODBYE = "Thanks for playing. Goodbye!"
NOT_UNDERSTOOD = "I did not understand that."
WHICH_GAME = "Which game?"
WHICH_RULES = "The rules of which game?"
HOW_MANY = "How many players?"
WHO_IS_YOUNGEST = "Who is youngest?"
PLAY_AGAIN = "Play again?"
PAUSED = "Paused."
ASLEEP = "I'll rest now. Press the button to wake me."
UNDONE = "Undone."
NOTHING_TO_UNDO = "There is nothing to undo."
REALLY_QUIT = "Do you really want to end this game?"
WHO_IS_LEAVING = "Who is leaving?"
CANNOT_JOIN = "Nobody can join just now. Wait for the next game."
CANNOT_LEAVE = "We need two players. You can quit the game instead."
COULD_NOT_HEAR = "I may have missed your word, so nobody loses. We'll play that round again."
FUSE_HELD = "The fuse is paused. Press to play on with the button."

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


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: float, thing: str, things: str = "") -> str:
    return f"{f'{number:g}' if number else 'no'} {thing if number == 1 else things or f'{thing}s'}"


def how_to_choose(current: str) -> str:
    return f"Hold the button for: {current}. Press for other choices."


def offer(label: str) -> str:
    return f"{label}?"


def press_or_hold(first: str, second: str) -> str:
    return f"Press for {first.lower()}, hold for {second.lower()}."


def did_you_say(label: str) -> str:
    return f"Did you say: {label}?"


def volume(level: int) -> str:
    return f"Volume {level}."


def which_game(names: Sequence[str]) -> str:
    return f"{WHICH_GAME} {listed(names, 'or')}?"


def offer_resume(name: str) -> str:
    return f"Shall we carry on with our game of {name}?"


def same_players(players: Sequence[str]) -> str:
    return f"Same players as last time: {listed(players)}?"


def these_players(players: Sequence[str]) -> str:
    return f"Is it {listed(players)} playing?"


def seats(players: Sequence[str]) -> str:
    return f"Going round to the left, you are {listed(players)}."


def opening(game: str, players: Sequence[str]) -> str:
    return f"{game}, with {listed(players)}."


def invitation(address: str, port: int, code: str) -> str:
    place = address.replace(".", " dot ")
    return f"For the table screen, go to {place}, port {port}. The code is {', '.join(code)}."


def who_is_joining(known: Sequence[str]) -> str:
    return f"Who is joining: {listed([*known, SOMEONE_NEW.lower()], 'or')}?"


def joined(player: str, after: str) -> str:
    return f"Welcome! You are {player}, and you play after {after}."


def left(player: str) -> str:
    return f"Goodbye, {player}."


def wins(player: str) -> str:
    return f"{player} wins! Well played."
