"""Derive companion/words/data/categories.tsv from categories.toml and WordNet. docs/words.md has the method."""

import re

import sources
from wordfreq import zipf_frequency

from companion.english.talk import is_phrasal_verb
from companion.words.categories import CATEGORIES_FILE
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from companion.words.suggestions import load_offered

# Of WordNet's nouns. Rarer ones only give a wrong word something to sound like, and commoner ones mean other things.
RAREST, COMMONEST, SHORTEST = 2.5, 4.5, 5
FEWEST_OFFERED, MORE_OFFERED = 5, 10


def from_wordnet(senses: str) -> set[str]:
    def is_familiar(noun: str) -> bool:
        is_word = noun.isalpha() and noun in load_lexicon() and not load_lexicon().entry(noun).is_name
        is_only_a_noun = noun not in sources.wordnet_words("adj", "verb")  # "delicious" is also an apple
        is_usual = RAREST <= zipf_frequency(noun, "en") <= COMMONEST
        return is_word and is_only_a_noun and is_usual and len(noun) >= SHORTEST

    return {noun for sense in senses.split() for noun in sources.kinds_of(sense) if is_familiar(noun)}


def is_sayable(answer: str) -> bool:
    is_clean = not load_lexicon().entry(letters(answer)).is_rude
    return is_clean and bool(re.fullmatch("[a-z' ]{2,}", answer)) and not is_phrasal_verb(answer)


def to_offer(easy: list[str]) -> list[str]:
    """Choose the answers to offer: those on the allow-list, and others if it has too few, as for countries."""
    allowed = [answer for answer in easy if answer in load_offered()]
    others = [answer for answer in easy if answer not in allowed and answer.isalpha()]
    return allowed if len(allowed) >= FEWEST_OFFERED else allowed + others[:MORE_OFFERED]


def main() -> None:
    tables, rows = sources.own_tables("categories.toml"), []
    own = {
        name: {*sources.entries(table["easy"], table["more"]), *from_wordnet(table.get("wordnet", ""))}
        for name, table in tables.items()
    }
    for name, table in tables.items():
        answers = sorted(filter(is_sayable, own[name].union(*map(own.get, table.get("includes", "").split()))))
        offered = to_offer(sources.entries(table["easy"]))
        rows.append("\t".join([name, table["prompt"], table["picture"], ",".join(offered), ",".join(answers)]) + "\n")
    CATEGORIES_FILE.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
