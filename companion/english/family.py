"""About the people: who reads, who is helped, their names and their teams."""

from collections.abc import Sequence
from functools import lru_cache

from companion.english import names
from companion.english.intents import Intent, Phrasings, intent, phrasings, saying
from companion.english.patterns import line, listed

THE_FAMILY = intent("family", "The family")
MAKE_A_TEAM, NO_TEAMS = intent("make-a-team", "Make a team"), intent("no-teams", "No teams")
A_TEAM, SAME_PERSON, NOBODY = phrasings("team"), phrasings("same-person"), phrasings("nobody")
NEW_NAME, SAID_AS, AND_TOO = phrasings("new-name"), phrasings("said-as"), phrasings("and-too")
WRONG_NAME = phrasings("rename") + phrasings("misspelt") + phrasings("mispronounced")

# The screens have a picture of each. A person's `usual_look` counts along them, so keep their order.
FACES = (
    "fox", "panda", "lion", "frog", "rabbit", "monkey", "unicorn", "tiger",
    "pig", "chicken", "dog", "cat", "wolf", "cow", "bear", "mouse",
)  # fmt: skip

# One person's menu.
TOO_YOUNG = Intent("cannot-read", "Too young to spell", saying("too young", "can't (read|spell)"))
CAN_SPELL = Intent("can-read", "Can spell", saying("can read"))
HELP, NO_HELP = Intent("rule:child", "Helping hand"), Intent("rule:child", "No helping hand")
COLOUR = Intent("colour", "Colour", saying("color"))
FACE = Intent("face", "Face", saying("picture", "animal"))
RENAME = Intent("rename", "New name", saying("rename [her|him]"))
SAY_IT_AS = Intent("said-as", "How to say a name")
MERGE = Intent("merge", "Same as someone else", saying("merge"))
FORGET = Intent("forget", "Forget", saying("forget (her|him|them)"))

WHO = "Who?"
ANYONE_TOO_YOUNG, WHO_IS_TOO_YOUNG, ANYONE_ELSE = "Is anyone too young to spell?", "Who is?", "Anyone else?"
WHICH_COLOUR, WHICH_FACE = "Which colour?", "Which animal?"
NOBODY_KNOWN = "I don't know anyone yet."
NOT_WHILE_PLAYING = "Not while they are in this game. Ask me when it is over, or stopped."
HAVE_PLAYED_EACH_OTHER = "They have played in the same game, so they can't be one person."
FAIR_CONTEST_DECIDES = "But the fair contest is on, and that sets everyone's time."
WHO_IS_IN_THE_TEAM = "Who wants a partner?"
TEAMS_NEXT_GAME, ALL_ALONE = "That starts with the next game of Dynamite.", "No teams, unless there are more than four."
OFFER_A_FAIR_CONTEST = "Shall I give slower players more time, so that anyone can win?"

what_about = line("What shall I change for {}?")
what_to_call = line("What shall I call {}?")
how_to_say = line("How shall I say {}? Spell it as it sounds.")
who_really = line("Who is {} really?")
which_name_to_keep = line("Which name shall I keep: {:or}?")
who_with = line("Who plays with {}?")
renamed = line("{0} is now {1}.")
really_merge = line("Is {0} the same person as {1}? I'll put their records together.")
really_forget = line("Shall I forget {}, and all their records? That can't be undone.")
forgotten = line("I've forgotten {}.")
said_as = line("I'll say it like this: {}.")
has_colour = line("{0}'s colour is {1}.")
has_face = line("{0} is the {1}.")
a_team = line("{} are a team.")


def reading(people: Sequence[str], *, reads: bool) -> str:
    what = "letters and the usual time, like everyone else" if reads else "categories instead of letters, and more time"
    return f"{listed(people)} {'gets' if len(people) == 1 else 'get'} {what}."


@lru_cache(256)
def about(key: str, player: str, id: str = "") -> Intent:
    """Return the request under `key`, about one person."""
    labels = {
        "cannot-read": "{} can't spell", "can-read": "{} can spell", "helping": "Help {}",
        "not-helping": "Stop helping {}", "rename": "Rename {}", "forget": "Forget {}", "wins-of": "{}'s wins",
        "and-too": "Add {}", "but-not": "Remove {}", "face": "{}'s face",
        "misspelt": "Spell {}", "mispronounced": "How to say {}",
    }  # fmt: skip
    return Intent(id or key, labels[key].format(player), phrasings(key).about("name", names.spoken(player)))


def choosing_a_face(face: str) -> Intent:
    return Intent(f"face:{face}", face.title(), phrasings("which-face").about("face", face))


def likes_the_colour(colour: str) -> Phrasings:
    return phrasings("colour").about("colour", colour.lower())


def is_the_one(player: str) -> Phrasings:
    return phrasings("is-the-one").about("name", names.spoken(player))
