"""What the classifier learns from: written sentences, the templates, and denials made from both."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from rapidfuzz import fuzz, process

from companion.english.grammar import AN_ANSWER, DENIALS, SMALL_WORDS, Words, words_of
from companion.english.intents import BOOK, phrasings
from companion.english.names import TITLES, given_names
from companion.english.talk import NUMBERS
from companion.understanding.templates import keywords_of, spelled_out
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from scripts.sentences.outliers import outliers

OTHER = "other"
OTHERS = ("mention", "number-talk", "refusal", "withdrawal", "adult-talk", "screen-talk")
OPPOSITES = {  # what a request may amount to when it is denied
    "yes": "no", "no": "yes", "play-again": "no", "stands": "fails", "fails": "stands", "pass-back": "stands",
    "resume": "pause", "next": "pause", "can-read": "cannot-read", "helping": "not-helping",
}  # fmt: skip
OPENINGS = ("um", "oh", "okay", "right", "so", "well", "hey box", "and", "er", "now", "all right", "please", "yeah")
CLOSINGS = ("please", "thanks", "now", "then", "love", "dear", "mate", "box", "everyone", "thank you")
REFUSALS = (
    "don't", "please don't", "no need to", "i don't want to", "let's not", "never", "we won't", "i didn't say", "not",
    "anything but", "we shouldn't", "i don't think we should", "you don't have to", "i'm not saying", "nobody said",
)  # fmt: skip
# How many of each are drawn for one pass over the written sentences.
OF_EACH_ENTRY, TEMPLATED_TALK, REFUSED, LONE_WORDS, NONSENSE = 35, 300, 1200, 400, 500
JOINED, DIRECTIONS, MASKED, OUTLIERS, SCRAPS = 2000, 700, 900, 3000, 1000
PLACEHOLDER = "zzz"
GAMES = ("pass the bomb", "dynamite", "categories")

# What can be turned up or down: how people refer to it, and then each end's kind and words.
SCALES = (
    (("you are", "it is", "your voice is", "the sound is"),
     ("louder", "loud/louder, high/higher, noisy/louder"), ("quieter", "quiet/quieter, soft/softer, low/lower")),
    (("you are", "you talk", "you are speaking", "your voice is"),
     ("faster", "fast/faster, quick/quicker, quickly/more quickly"), ("slower", "slow/slower, slowly/more slowly")),
    (("these cards are", "it is", "the letters are", "this is"),
     ("harder", "hard/harder, difficult/more difficult, tricky/trickier, tough/tougher"),
     ("easier", "easy/easier, simple/simpler")),
    (("the game is", "this game is", "it is"), ("lengthen", "long/longer"), ("shorten", "short/shorter")),
)  # fmt: skip
FOR_MORE = (
    "{more}", "a bit {more}", "make it {more}", "can it be {more}", "{it} not {plain} enough", "not {plain} enough",
    "we want it {more}", "it needs to be {more}", "i wish it was {more}", "why not {more}", "could be {more}",
)  # fmt: skip
FOR_LESS = (
    "too {plain}", "{it} too {plain}", "{it} way too {plain}", "{it} a bit too {plain} for {{name}}", "not so {plain}",
    "less {plain}", "not as {plain}", "don't make it so {plain}", "{it} far too {plain}",
    "does it have to be so {plain}", "{it} a bit {plain}", "{it} rather {plain} for {{name}}", "{it} ever so {plain}",
)  # fmt: skip


@dataclass(frozen=True)
class Example:
    words: Words
    kinds: frozenset[str]  # any of these is right


@cache
def sections() -> dict[str, list[str]]:
    sentences: dict[str, list[str]] = defaultdict(list)
    for path in sorted(Path(__file__).with_name("written").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("["):
                heading = line.strip("[]")
            elif line:
                sentences[heading].append(line)
    return sentences


@cache
def written() -> dict[str, list[str]]:
    """By kind."""
    own_kinds = {heading: sentences for heading, sentences in sections().items() if heading not in OTHERS}
    return own_kinds | {OTHER: [sentence for heading in OTHERS for sentence in sections()[heading]]}


@cache
def _templated(key: str) -> list[list[str]]:
    ways = phrasings(key)
    return [list(islice(spelled_out(template), 3000)) for template in ways.say + ways.also]


class Writer:
    def __init__(self, random: Random) -> None:
        self._random, self._lexicon = random, load_lexicon()
        keywords = frozenset().union(*(keywords_of(phrasings(key)) for key in BOOK if key != "talk"))
        used = {
            word
            for kind in written()
            if kind not in (OTHER, "talk")
            for text in written()[kind]
            for word in words_of(text)
        }
        self._common = [word for word in islice(self._lexicon.by_frequency, 12_000) if word.isalpha()]
        self._nouns = [word for word in self._common if word not in keywords | used and len(word) > 2]
        self._keywords = sorted(keywords)
        self._names = sorted(given_names()) + sorted(TITLES) * 8

    def one_pass(self) -> list[Example]:
        ways = (
            self._written, self._from_templates, self._refused, self._joined, self._directions, self._masked,
            self._meaningless, self._off_the_subject, self._masked_scraps,
        )  # fmt: skip
        return [example for way in ways for example in way()]

    def _written(self) -> Iterator[Example]:
        for kind, sentences in written().items():
            for text in sentences:
                yield Example(self._said(text), frozenset({kind}))
                words = words_of(self._filled(text))
                denials = [at for at, word in enumerate(words) if word in DENIALS and (at or word != "no")]
                if len(denials) == 1 and "," not in text and kind not in (OTHER, "talk"):
                    # "I can hear you" is anything but "I can't hear you".
                    yield Example(words[: denials[0]] + words[denials[0] + 1 :], frozenset(written()) - {kind})

    def _from_templates(self) -> Iterator[Example]:
        for key in BOOK:
            kinds = frozenset(BOOK[key].get("kinds", ()))
            for _ in range(OF_EACH_ENTRY if kinds else 0):
                yield Example(self._said(self._one_of(key)), kinds)
        for _ in range(TEMPLATED_TALK):
            yield Example(self._said(self._one_of("talk")), frozenset({"talk", OTHER}))

    def _refused(self) -> Iterator[Example]:
        requests = [key for key in BOOK if "kinds" in BOOK[key]]
        for key in self._random.choices(requests, k=REFUSED):
            text = self._one_of(key)
            if DENIALS.isdisjoint(words_of(text)) and "too" not in text.split():
                instead = OPPOSITES.get(BOOK[key]["kinds"][0], OTHER)
                yield Example(self._said(f"{self._random.choice(REFUSALS)} {text}"), frozenset({OTHER, instead}))

    def _joined(self) -> Iterator[Example]:
        """A request with something before or after it, which may take it back."""
        choose = self._random.choice
        asides = [text for text in written()["talk"] if len(text.split()) < 7]
        refusals = [text for text in sections()["refusal"] if len(text.split()) < 7]
        withdrawals = [text.partition(", ")[2] for text in sections()["withdrawal"] if ", " in text]
        kinds = sorted(written().keys() - {OTHER, "talk", "yes", "no", "guess", "naming"})
        for kind in self._random.choices(kinds, k=JOINED):
            request = min(choose(written()[kind]), choose(written()[kind]), key=len)
            text, meant = choose(
                [
                    (f"{choose(refusals)} {choose(['', 'just'])} {request}", kind),
                    (f"{choose(asides)} {request}", kind),
                    (f"{request} {choose(asides)}", kind),
                    (f"{request} {choose(withdrawals)}", OTHER),
                    (f"no {request}" if len(request.split()) > 2 else request, kind),
                ]
            )
            yield Example(self._said(text), frozenset({meant}))

    def _directions(self) -> Iterator[Example]:
        """The network starts out taking opposites for the same."""
        choose = self._random.choice
        for _ in range(DIRECTIONS):
            things, *ends = choose(SCALES)
            (kind, qualities), (opposite, _) = self._random.sample(ends, 2)
            plain, comparative = choose(qualities.split(", ")).split("/")
            wording, meant = choose([(choose(FOR_MORE), kind), (choose(FOR_LESS), opposite)])
            text = wording.format(it=choose(things), plain=plain, more=comparative)
            yield Example(self._said(text), frozenset({meant}))

    def _masked(self) -> Iterator[Example]:
        """Any word of a sentence may happen to answer the card, without being given as an answer."""
        for kind, slot in ("guess", "{word}"), ("naming", "{name}"):
            for text in written()[kind] * 2:
                words = self._said(text.replace(slot, PLACEHOLDER))
                yield Example(tuple(AN_ANSWER if word == PLACEHOLDER else word for word in words), frozenset({kind}))
        others = [(kind, text) for kind in sorted(written().keys() - {"guess", "naming"}) for text in written()[kind]]
        for kind, text in self._random.sample(others, MASKED):
            words = self._said(text)
            hidden = self._random.choice([word for word in words if word not in SMALL_WORDS | DENIALS] or [""])
            if len(words) > 2 and "{word}" not in text:
                masked = tuple(AN_ANSWER if word == hidden else word for word in words)
                yield Example(masked, frozenset({kind, OTHER, "talk"}))

    def _meaningless(self) -> Iterator[Example]:
        random = self._random
        for word in random.sample(self._nouns, LONE_WORDS):
            yield Example((word,), frozenset({OTHER, "guess", "naming"}))
        for name in random.sample(self._names, LONE_WORDS // 4):
            yield Example((name,), frozenset({"naming"}))
        weights = [1 / (rank + 20) for rank in range(len(self._common))]
        for _ in range(NONSENSE):
            yield Example(tuple(random.choices(self._common, weights, k=random.randint(2, 7))), frozenset({OTHER}))

    def _off_the_subject(self) -> Iterator[Example]:
        """Some have a word or two misheard, and the ear leans to the words of its requests."""
        random = self._random
        for text in random.sample(outliers(), OUTLIERS):
            words = text.split()
            for _ in range(random.choice([0, 0, 1, 2])):
                words[random.randrange(len(words))] = random.choice(random.choice([self._keywords, self._common]))
            yield Example(words_of(" ".join(words)), frozenset({OTHER, "talk"}))

    def _masked_scraps(self) -> Iterator[Example]:
        """A few words from the middle of some talk, of which one happens to answer the card."""
        random = self._random
        for words in map(words_of, random.sample(outliers(), SCRAPS)):
            start = random.randrange(max(1, len(words) - 1))
            scrap = words[start : start + random.randint(2, 6)]
            telling = [word for word in scrap if word not in SMALL_WORDS | DENIALS]
            if len(telling) > 1:
                hidden = random.choice(telling)
                yield Example(tuple(AN_ANSWER if word == hidden else word for word in scrap), frozenset({OTHER}))

    def _one_of(self, key: str) -> str:
        return self._random.choice(self._random.choice(_templated(key)))

    def _filled(self, text: str) -> str:
        fillers = {"number": [NUMBERS[n] for n in (1, 2, 3, *range(1, 9))], "word": self._nouns, "game": GAMES}
        chosen = {slot: self._random.choice(words) for slot, words in fillers.items()}
        text = re.sub(r"\{name\}", lambda _: self._random.choice(self._names), text)  # two names are two people
        return re.sub(r"\{(\w+)\}", lambda slot: chosen[slot[1]], text)

    def _said(self, text: str) -> Words:
        """As it might come from the ear: padded, and now and then with a word that only sounds right."""
        random, words = self._random, self._filled(text).split()
        if len(words) > 2 and random.random() < 0.25:
            at = random.randrange(len(words))
            words[at] = self._misheard(words[at], can_be_spared=len(words) > 4)
        opening = random.choice(OPENINGS) if random.random() < 0.2 else ""
        closing = random.choice(CLOSINGS) if random.random() < 0.15 else ""
        return words_of(" ".join([opening, *words, closing]))

    def _misheard(self, word: str, *, can_be_spared: bool) -> str:
        """A sound-alike, or else one of the nearest words that means nothing to the box."""
        if word == PLACEHOLDER or not letters(word) or DENIALS.intersection(words_of(word)):
            return word
        if can_be_spared and self._random.random() < 0.3:
            return self._random.choice(process.extract(letters(word), self._nouns, scorer=fuzz.ratio, limit=3))[0]
        return self._random.choice(self._lexicon.spellings(letters(word)))
