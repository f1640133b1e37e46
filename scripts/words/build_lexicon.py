"""Derive companion/words/data/lexicon.tsv from public word lists. docs/words.md has the method."""

import re
from collections import defaultdict
from collections.abc import Iterable

import lemminflect
import sources
from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS
from wordfreq import zipf_frequency

from companion.english.talk import TABLE_TALK, is_phrasal_verb
from companion.words import rudeness
from companion.words.categories import load_categories
from companion.words.lexicon import LEXICON_FILE
from companion.words.spelling import letters

# The larger the SCOWL size, the more often a word must be used (Zipf scale) to count as everyday.
WORD_FLOORS = {50: 0.0, 60: 1.3, 70: 2.0, 80: 3.0}
NAME_FLOORS = {50: 2.3, 70: 2.8, 95: 3.3}
COMPOUND_FLOOR, FUNCTION_WORD = 1.5, 6.28  # "new" is just under
# A rare spelling must not turn a wrong word into a right one, as the name "Reiss" would for "rice".
ALIKE_FLOOR, NAME_ALIKE_FLOOR = 2.3, 3.8
PLURAL_FLOOR = 1.2  # a plural that nobody writes is left out
SHORTEST_ADDED = 4  # letters; a shorter word must be in extra.txt
LISTED_ZIPF = 2.8  # the least for a category's answer, so that Vosk's grammar has it
TWO_LETTERS = "am an as at ax be by do ex go he hi if in is it me my no of oh ok on or ox pi so to up us we"
MUMBLE = re.compile(r"[^aeiouy]+|[aeu]+h*m*|e+r+m*|h+[aeu]+h*|(h[aeo]){2,}|o+h+|a+w+|u+g+h|ah[ae]m?|a+rgh|a?choo")
# The ways in which a UK spelling becomes a US one.
RESPELLINGS = (
    ("our", "or"), ("is(?=[eia])", "iz"), ("ys(?=[ei])", "yz"), ("re(?=s?$)", "er"), ("ll", "l"),
    ("l(?=s?$|ment|ful)", "ll"), ("[ao]e", "e"), ("ence", "ense"), ("mould", "mold"), ("grey", "gray"),
)  # fmt: skip
LARGEST_RESPELT = 70  # beyond this SCOWL size, its UK and US lists are full of words that were respelt blindly
MORE_SPELLINGS = {
    "doughnut": "donut", "doughnuts": "donuts", "yoghurt": "yogurt", "whisky": "whiskey", "snowploughs": "snowplows",
    "americanised": "americanized", "defenceman": "defenseman", "palaeozoic": "paleozoic",
}  # fmt: skip


def zipf(word: str) -> float:
    return float(zipf_frequency(word.replace(" ", ""), "en"))


def everyday(sizes: dict[str, int], floors: dict[int, float]) -> set[str]:
    return {
        word
        for word, size in sizes.items()
        if any(size <= limit and zipf(word) >= floor for limit, floor in floors.items())
    }


def is_fragment(word: str, size: int) -> bool:
    """Whether it is a short oddity or a grunt, which a recogniser would find in any mumble."""
    if word in TWO_LETTERS.split():
        return False
    if len(word) < 3 or not re.fullmatch("[a-z' ]+", word):
        return True
    if len(word) == 3 and size > 35 and zipf(word) < (2.5 if size <= 50 else 3.8):
        return True
    return word not in ("ham", "hem", "hue", "hum", "err") and bool(MUMBLE.fullmatch(word))


def is_compound_word(compound: str, known: set[str]) -> bool:
    """Whether it is like "ice cream": often written as one word, and not table talk like "try on"."""
    parts = compound.split()
    if letters(compound) in known or zipf(compound) < COMPOUND_FLOOR:
        return False
    return all((part in known and zipf(part) < FUNCTION_WORD) or part in "tuvx" for part in parts)


def choose_words() -> tuple[set[str], set[str]]:
    """Every written form to keep, and those of them that are only names."""
    sizes = sources.scowl("words", "contractions")
    words = {word for word in everyday(sizes, WORD_FLOORS) if not is_fragment(word, sizes[word])}
    words |= sources.own_list("extra.txt")
    named = everyday(sources.scowl("upper", "proper-names"), NAME_FLOORS)
    names = {name for name in named - words if not is_fragment(name, 95)}
    known = words | names
    compounds = (compound for compound in sources.compounds() if is_compound_word(compound, known))
    words |= {letters(compound) if is_phrasal_verb(compound) else compound for compound in compounds}
    names |= sources.own_list("names.txt")
    return (words | names) - sources.own_list("fragments.txt"), names


def plurals(nouns: Iterable[str]) -> set[str]:
    found = set()
    for noun in nouns:
        first, space, last = noun.rpartition(" ")
        if len(last) >= SHORTEST_ADDED and last.isalpha() and not last.endswith("s"):
            inflected = (plural for plural in lemminflect.getInflection(last, "NNS") if plural.endswith("s"))
            found |= {first + space + plural for plural in inflected if zipf(plural) >= PLURAL_FLOOR}
    return found


def nouns_among(words: set[str]) -> set[str]:
    nouns = {word for word in words if word.replace(" ", "_") in sources.noun_senses() and zipf(word) >= 2}
    return nouns - sources.wordnet_words("adj", "adv")


def worth_adding(candidates: set[str], known: set[str]) -> set[str]:
    """Return the candidates that are new, and are neither table talk nor mumbles."""
    taken = set(map(letters, known))
    new = {form for form in candidates - TABLE_TALK - sources.own_list("fragments.txt") if letters(form) not in taken}
    long_enough = (form for form in new if len(letters(form)) >= SHORTEST_ADDED)
    return {form for form in long_enough if not MUMBLE.fullmatch(form) and not is_phrasal_verb(form)}


def add_what_families_say(forms: set[str], names: set[str]) -> tuple[set[str], set[str], set[str]]:
    """Return every form, the names among them, and the phrases that only a category needs."""
    modern = {kind: set(sources.entries(*lists.values())) for kind, lists in sources.own_tables("modern.toml").items()}
    answers = {answer for category in load_categories().values() for answer in category.answers}
    phrases = {answer for answer in answers if " " in answer}
    nouns = nouns_among(forms - names) | modern["words"] | sources.own_list("extra.txt") | (answers - phrases)
    modern_names = modern["names"] | {name + "s" for name in modern["names"] if zipf(name + "s") >= NAME_FLOORS[50]}
    new_names = worth_adding(modern_names, forms)
    forms = forms | new_names
    forms |= worth_adding(nouns | plurals(nouns), forms)
    new_phrases = worth_adding(phrases | plurals(phrases), forms)
    words = set(map(letters, nouns - modern_names))
    return forms | new_phrases, names | {name for name in new_names if letters(name) not in words}, new_phrases


def dialect_words(*dialects: str) -> set[str]:
    return {word for word, size in sources.scowl("words", dialects=dialects).items() if size <= LARGEST_RESPELT}


def spelling_pairs(known: set[str]) -> dict[str, str]:
    """Return UK spellings and their US twins."""
    false = {tuple(pair.split("/")) for pair in sources.own_list("false-twins.txt")}
    pairs = dict(BRITISH_ENGLISH_SPELLINGS.items() - false) | MORE_SPELLINGS
    american = dialect_words("american")
    for word in dialect_words("british", "british_z"):
        twins = {word}
        for pattern, replacement in RESPELLINGS:
            twins |= {re.sub(pattern, replacement, twin) for twin in twins}
        if found := sorted(twin for twin in (twins - {word}) & american if (word, twin) not in false):
            pairs.setdefault(word, found[0])
    return {uk: us for uk, us in pairs.items() if uk != us and known & {uk, us} and (uk + us).isalpha()}


def roots(word: str, known: set[str], look_alikes: set[str]) -> set[str]:
    """The dictionary forms that the word is an inflection of."""
    if word in look_alikes:
        return set()
    lemmas = lemminflect.getAllLemmas(word)
    if lemmas:
        return ({lemma for group in lemmas.values() for lemma in group} & known) - {word}
    endings = (("ies", "y"), ("ied", "y"), ("(?<!s)s", ""), ("(?<=[sxzh])es", ""), ("ed|ing", "e"), ("ed|ing", ""),
               (r"(.)\1(?:ed|ing)", r"\1"))  # fmt: skip
    stems = (re.sub(f"(?:{ending})$", stem, word) for ending, stem in endings)
    return set([stem for stem in stems if stem != word and len(stem) > 2 and stem in known][:1])


def pronunciations(forms: set[str], added: set[str]) -> dict[str, set[str]]:
    """Return CMUdict's sounds. An added word that it lacks takes those of the words that espeak-ng says the same."""
    sounds = sources.pronunciations()
    guessed = sources.espeak_sounds(sorted(form for form in forms if form in added or zipf(form) >= ALIKE_FLOOR))
    same = defaultdict(set)
    for form, sound in guessed.items():
        same[sound] |= sounds[form]
    sounds.update({form: same[guessed[form]] or {guessed[form]} for form in added & forms if not sounds[form]})
    return sounds


def sound_alikes(forms: set[str], added: set[str], names: set[str], twins: dict[str, set[str]]) -> dict[str, set[str]]:
    sounds = pronunciations(forms, added)
    spellings = defaultdict(set)
    sounds_of = {form: set().union(*(sounds[twin] for twin in {form} | twins[form])) for form in forms}
    for form in forms:
        if zipf(form) >= (NAME_ALIKE_FLOOR if form in names else ALIKE_FLOOR):
            for sound in sounds_of[form]:
                spellings[sound].add(letters(form))
    return {form: set().union(*(spellings[sound] for sound in sounds_of[form])) for form in forms}


def main() -> None:
    public, names = choose_words()
    forms, names, phrases = add_what_families_say(public, names)
    added = forms - public
    listed = {letters(answer): LISTED_ZIPF for category in load_categories().values() for answer in category.answers}
    twins = defaultdict(set)
    for uk, us in spelling_pairs(forms).items():
        twins[uk].add(us)
        twins[us].add(uk)
    look_alikes = sources.own_list("look-alikes.txt")
    forms |= twins.keys() | sources.own_list("extra.rot13.txt")
    by_letters = defaultdict(list)
    for form in sorted(forms, key=lambda form: (-zipf(form), form)):
        by_letters[letters(form)].append(form)
    # Only the commonest form has a say, or "we'll" would make "well" sound like "wheel".
    alikes = sound_alikes({written[0] for written in by_letters.values()}, added, names, twins)
    words, rows = forms - names, []
    for word, written in sorted(by_letters.items()):
        is_name = all(form in names for form in written)
        stems = set() if is_name else roots(word, words, look_alikes)
        is_rude = any(rudeness.is_rude(spelling, words.__contains__) for spelling in (word, *twins[word]))
        flags = {"n": is_name, "r": is_rude, "p": written[0] in phrases}
        columns = [
            word,
            f"{max(listed.get(word, 0), *map(zipf, {*written, *twins[word]})):.1f}",
            "".join(filter(flags.get, flags)),
            "" if written == [word] else ",".join(written),
            ",".join(sorted(twins[word])),
            ",".join(sorted(alikes[written[0]] - {word} - twins[word])),
            ",".join(sorted(letters(stem) for stem in stems)),
        ]
        rows.append("\t".join(columns).rstrip("\t") + "\n")
    LEXICON_FILE.write_text("".join(rows), encoding="ascii")
    print(f"{len(rows):,} words written to {LEXICON_FILE.name}")


if __name__ == "__main__":
    main()
