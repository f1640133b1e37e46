"""How often short table talk passes the bomb. Each phrase is tried against a card from each of its words."""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from companion.english.talk import TABLE_TALK
from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.rehearsal.judge import Trial, judge
from companion.words.puzzle import Face
from scripts.bench.common import add_engine_flags, engine_of
from tests.rig.voices import ESPEAK, FLITE, in_a_room, spoken

# The engines listen for TABLE_TALK, so phrases that are not listed there are counted apart.
PHRASES = (
    "oh no", "hurry up", "come on", "I don't know", "hang on", "your turn", "not fair", "no idea", "let me think",
    "oh my gosh", "too late", "well done", "wait a second", "this is hard", "so close", "help me", "say something",
    "take it", "that was mine", "be quiet", "any ideas", "give me that", "I'm stuck", "so easy", "which letters",
    "nearly there", "stop laughing", "oh bother", "good luck", "it's ticking", "oh brilliant", "that's mine",
    "hold still", "not yet", "you go", "my mind's blank", "too fast", "what's left", "quiet please", "oh honestly",
    "here we go", "no chance", "just guess", "nothing fits", "over to you", "that's cheating", "slow down", "my word",
    "very funny", "don't rush me", "hands off", "let's see", "one moment", "not that", "good grief", "pass it on",
    "how annoying", "sit down", "think harder", "it's yours", "oh come off it", "quick quick", "not again",
    "what was it", "I had one", "go faster", "that's wrong", "is it me", "I said that", "keep going", "nice try",
    "who's next", "oh rats", "watch out", "time's up", "I knew it", "have a go", "that counts", "not a word",
    "too slow", "never mind", "I forgot", "hand it over", "look out", "stop it", "almost had it", "you're next",
    "can't think", "that was close", "my brain hurts",
)  # fmt: skip


def cards_in(phrase: str, random: Random) -> Iterator[str]:
    for word in phrase.replace("'", "").split():
        if len(word) >= 2:
            size = 2 if len(word) < 5 else random.choice((2, 3))
            at = random.randrange(len(word) - size + 1)
            yield word[at : at + size].upper()


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("listing", type=Path, nargs="?", help="other phrases, one to a line")
    flags = parser.parse_args()
    phrases = flags.listing.read_text("utf-8").splitlines() if flags.listing else PHRASES
    judged = partial(judge, ear=Ear(engine_of(flags)), rules=Options(strictness=flags.strictness))
    random = Random(0)
    tried: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    for phrase in phrases:
        group = "listed" if phrase.lower() in TABLE_TALK else "unlisted"
        for voice in (*FLITE, *ESPEAK):
            for card in cards_in(phrase, random):
                verdict = judged(Trial(Path(), card, Face.TICKTACK), in_a_room(spoken(phrase, voice)))
                tried.update([group, "all"])
                passed.update([group, "all"] * verdict["accepted"])
                if verdict["accepted"] and flags.errors:
                    print(voice, repr(phrase), card, verdict["word"])
    for group, count in sorted(tried.items()):
        print(f"{group}: {passed[group]} of {count} accepted ({passed[group] / count:.1%})")


if __name__ == "__main__":
    main()
