"""About the box itself: its screens, the owner's press, and its check of its own parts."""

from collections.abc import Sequence

from companion.english.intents import intent
from companion.english.patterns import line
from companion.messages.inputs import Loudness, Purpose

SCREENS_ON, SCREENS_OFF = intent("screen-on", "Turn on the screens"), intent("screen-off", "Turn off the screens")
FORGET_PHONES = intent("forget-phones", "Forget all phones")
THE_CODE = intent("code", "The screen's code")
REALLY_SCREENS_ON = "Turn on the screens? Phones on your home network can then join, with a code."
REALLY_FORGET_PHONES = "Forget all phones? Each will need a new code to join."
SCREENS_ARE_ON, SCREENS_ARE_OFF = "The screens are on.", "The screens are off."
PHONES_FORGOTTEN = "I have forgotten all phones."
SCREENS_FAILED = "That did not work, and the screens are off."
NO_NETWORK = "I'm not on a network yet. Check the Wi-Fi, and then ask: what's the code?"
NOT_REMEMBERED = "I can't save just now, so that may not last when I'm unplugged."

PRESS_TO_ALLOW = "That takes a press on my own button. Press it to allow this, or hold it to refuse."
ASKING_FOR_A_PRESS = {
    Purpose.UNLOCK: "A phone wants to open my settings. Press my button to allow it, or hold it to refuse.",
    Purpose.TEST: "Press my button, to show that it works.",
}
THANK_YOU, NOTHING_CHANGED = "Thank you.", "Nothing has changed."
NOW_THEN = "Now then,"  # opens any line that is slow to make, so it must mean nothing: "right" would agree
SAMPLE = "This is how I sound. Your letters are: B, R."

CHECK_YOURSELF = intent("self-check", "Check yourself")
BANANA, SKIP_THE_CHECK = intent("banana", "Banana"), intent("skip-check", "Skip the check", id="back")
CAN_YOU_HEAR_ME = "Can you hear me? Press the button."
BUTTON_WORKS, NO_PRESS = "Good.", "I felt no press. Check the button's wires."
SAY_BANANA, SAY_BANANA_AGAIN = "From your seat, say: banana.", "Again: banana."
ALL_WORKS, HEARD_WELL = "Everything works!", "I heard you well."
ADJUSTED = {
    Loudness.TURNED_UP: "I've turned my microphone up.",
    Loudness.TURNED_DOWN: "I've turned my microphone down.",
}
LEVEL_ADVICE = {
    Loudness.TOO_QUIET: "You are very quiet. Sit closer to my microphone.",
    Loudness.TOO_LOUD: "You are very loud. Move my microphone further away.",
}
NOT_HEARD = "I didn't hear banana. Check my microphone."
HOW_TO_CHECK_AGAIN = "To try again, say: check yourself."

sample_of_a_name = line("Hello, {}!")


def invitation(places: Sequence[str], port: int, code: str) -> str:
    """`places` are the box's addresses, any of which will do."""
    spoken = ". Or ".join(f"{place.replace('.', ' dot ')}, colon, {port}" for place in places)
    return f"For the table screen, go to {spoken}. The code is {', '.join(code)}."
