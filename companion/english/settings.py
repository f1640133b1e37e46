"""What the box sends to the settings page. The page's own words are in page/."""

from collections.abc import Sequence

from companion.english.patterns import listed
from companion.messages.inputs import Device, Purpose

SECTIONS = {
    "table": "The table",
    "bomb": "Games with a fuse",
    "house": "House rules",
    "dynamite": "Dynamite",
    "hearing": "Hearing",
    "voice": "The voice",
    "screen": "The screens",
    "pins": "Wiring",
}
# A label and some help for each setting that the page shows: all but paths, and the names, which have their own part.
FIELDS = {
    "table.players": ("Players", "In playing order. With none, the box asks."),
    "table.idle_minutes": ("Minutes before it rests", "With no play for this long, it stops listening until a press."),
    "bomb.cards": ("Rounds in a game", "The usual is 13 for Pass the Bomb, and 10 for Categories."),
    "bomb.fuse": ("The fuse", "Its shortest and longest."),
    "bomb.no_derivatives": ("No derivatives", "The harder game: after play, the words plays and playing are out."),
    "house.deck": ("Cards", "Own deals the cards on your list. Printed uses the real cards and die."),
    "house.categories": ("Categories", "Easy is for age 4, normal up to 7, and hard for 7 and over."),
    "house.shortest_turn": ("Shortest turn", "Seconds that each holder is sure to have before the bang."),
    "house.child": ("Helping hand", "The fuse burns at half speed for these players, unannounced."),
    "house.fair": ("A fair contest", "Slower players get more time, and quicker ones less."),
    "house.mixed": ("A mixed game", "In Pass the Bomb, players with a helping hand answer a category."),
    "house.lives": ("Lives", "Play to the last one standing. With 0, play for cards."),
    "house.robot": ("The robot", "The box plays too."),
    "house.own_words": (
        "Our own words",
        "Accept the words on your list, and offer to add any that the table allows.",
    ),
    "dynamite.board": ("The board", "Who rolls, and whether there is a real board."),
    "dynamite.colours": ("The towers", "Your board's colours, clockwise."),
    "dynamite.die": ("The die", "The faces of the box's die."),
    "hearing.microphone": ("Microphone", ""),
    "hearing.engine": ("Recogniser", "Moonshine is the one that has been trained for the game."),
    "hearing.strictness": ("Strictness", "How sure the box must be of a good word."),
    "voice.speaker": ("Speaker", ""),
    "voice.name": ("Voice", ""),
    "voice.speed": ("Speed", "Words a minute."),
    "voice.volume": ("Volume", ""),
    "voice.brief": ("Keep it brief", "Say only what the game needs."),
    "screen.address": (
        "Address",
        "After a change, open the new address. To undo off, say: turn on the screens.",
    ),
    "pins.button": ("The button's pin", "Its GPIO number. You will be asked to press it."),
    "pins.buzzer": ("The buzzer's pin", "Its GPIO number."),
    "pins.light": ("The light's pin", "Its GPIO number."),
    "pins.buzzer_kind": ("Kind of buzzer", "Choose passive if it only clicks."),
}
FOR_THE_NEXT_GAME = (
    "table.players", "bomb.cards", "bomb.no_derivatives", "house.lives", "house.robot",
    "dynamite.board", "dynamite.colours",
)  # fmt: skip
NEXT_GAME = "From the next game."
VOICES = {
    "auto": "The best that is installed",
    "piper": "Natural",
    "en-us": "Robotic, American",
    "en-gb": "Robotic, English",
    "en-gb-scotland": "Robotic, Scottish",
    "en-029": "Robotic, Caribbean",
}
THE_BOX_CHOOSES = "Let the box choose"
PIN_IS_TAKEN = "the button, the buzzer and the light need three different pins"
WRONG_PIN = "no press came on that pin, so the button is where it was"
NO_OWN_CARDS = "your list has no cards yet; add some under Lists"
LIST_HAS_CHANGED = "the list has changed on the box since you opened it; copy what you typed, and reload the page"
SAVING_REPLACES_IT = "Saving will replace that file."

LOCKED = "That takes a press on the box's own button."
BUTTON_BUSY = "The button is busy with a round, or with another phone. Try again in a moment."
NOT_PRESSED = {
    Purpose.UNLOCK: "Nobody pressed the button. Wait until the box has finished asking, and then press it.",
    Purpose.TEST: "No press came. Check that the button is wired between its pin and ground.",
}

PARTS = {
    Device.MICROPHONE: "Microphone",
    Device.SPEAKER: "Speaker",
    Device.RECOGNISER: "Recogniser",
    Device.VOICE: "Voice",
    Device.BUTTON: "Button",
    Device.PINS: "Buzzer",
    Device.STORAGE: "Storage",
    Device.SETTINGS: "Settings",
}
CURES = {
    Device.MICROPHONE: "Plug it in and unmute it, or choose another.",
    Device.SPEAKER: "Plug it in, or choose another.",
    Device.RECOGNISER: "It has stalled, and is being restarted.",
    Device.VOICE: "It is not working. Choose another under Settings.",
    Device.BUTTON: "It is stuck down. On a four-legged switch, use legs at opposite corners.",
    Device.PINS: "The pins cannot be used. Check their numbers under Settings.",
    Device.STORAGE: "Games are not being saved. The card may be full or worn out: download a backup now.",
    Device.SETTINGS: "The default is in use instead. Set it again from here.",
}
NO_PINS, NO_BUZZER = "there are no pins here, so Enter is the button", "none; the speaker stands in"
SAVING = "games are being saved"

NOT_RESTORED = "nothing has been changed"
NOT_A_BACKUP = "that is not a whole backup from this box; choose the zip file just as it was downloaded"
DAMAGED = "that backup is damaged"
FROM_A_NEWER_RELEASE = "that backup is from a newer release; upgrade this box first"
UPLOAD_CUT_SHORT = "the file did not arrive whole; try again"
GAMES_NOT_RESTORED = "the settings and lists were restored, but not the games"
VOICE_KEPT = "The voice has not changed"
SETTINGS_KEPT = "The backup's settings could not be read, so this box has kept its own."


def choice(value: str) -> str:
    return {"true": "On", "false": "Off"}.get(value) or value.replace("-", " ").capitalize()


def because(what: str, why: str) -> str:
    return f"{what}, because {why}"


def on_pin(number: int) -> str:
    return f"on GPIO {number}"


def not_written(files: Sequence[str]) -> str:
    return f"But the box could not write {listed(files, 'or')}, and has kept its own." if files else ""


def too_large(most: int) -> str:
    return f"it is larger than the limit of {most / 1e6:g} MB"
