"""The family's own words, deck and categories: plain lists beside the settings file."""

import re
from pathlib import Path

from companion.english.talk import spelt_out
from companion.settings.listfile import Line, ListFile, Warn, without_list_mark
from companion.support.errors import UserError, quoted
from companion.validation import values
from companion.validation.textfiles import read_text, write_text
from companion.words.categories import OwnCategories, is_built_in, without_article
from companion.words.deck import playable_faces
from companion.words.lexicon import MASK, load_lexicon
from companion.words.lists import split_at_and, split_at_commas
from companion.words.pictures import picture_of
from companion.words.spelling import MARKS, letters, plain

WORDS_FILE, DECK_FILE, CATEGORIES_FILE = "words.txt", "deck.txt", "categories.txt"
MOST_WORDS, MOST_CARDS, LONGEST_WORD = 2000, 500, 40
LONGEST_USUAL_CARD = 3  # letters

_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]")
_NOTE_MARK = re.compile(r"[:=\N{EN DASH}\N{EM DASH}]|\s-|-\s|--")  # as in "Grumpkin - a grumpy pumpkin"
_DASH = re.compile(r" - |[\N{EN DASH}\N{EM DASH}]")
_COLON = re.compile("[:\N{FULLWIDTH COLON}]")
_EMOJI = "\u2300-\u2bff\U0001f000-\U0001faff"
_PICTURE = re.compile(rf"^\[[^][]+\](?=\s*\w)|[{_EMOJI}][{_EMOJI}\N{{ZERO WIDTH JOINER}}\N{{VARIATION SELECTOR-16}}]*")
_TITLE_WORDS = frozenset({"words", "word", "dictionary", "vocabulary", "list", "deck", "cards", "card"})


def read_words(folder: Path, warn: Warn = str, draft: str | None = None) -> frozenset[str]:
    file = ListFile(folder / WORDS_FILE, MOST_WORDS, draft)
    words = set[str]()
    for line in file.lines:
        for entry in _word_entries(file, line):
            with file.skipping_mistakes(line):
                words.add(_word(entry))
                if _may_be_several_words(entry, may_be_a_title=line is file.lines[0]):
                    file.warn(
                        line, f"{quoted(entry)} is read as one word; put commas between words, or # before a title"
                    )
            file.check_size(line, len(words))
    file.report(warn)
    return frozenset(words)


def read_deck(folder: Path, warn: Warn = str, draft: str | None = None) -> tuple[str, ...]:
    file = ListFile(folder / DECK_FILE, MOST_CARDS, draft)
    cards: dict[str, None] = {}
    seen = set[str]()  # checking a card searches the lexicon, so it is done once
    for line in file.lines:
        for entry in _card_entries(file, line):
            if entry not in seen:
                seen.add(entry)
                with file.skipping_mistakes(line):
                    cards[_card(entry)] = None
                file.check_size(line, len(cards))
    file.report(warn)
    return tuple(cards)


def read_categories(folder: Path, warn: Warn = str, draft: str | None = None) -> OwnCategories:
    """Read categories.txt. A name and a colon start a category, whose answers may run on over several lines."""
    file = ListFile(folder / CATEGORIES_FILE, MOST_WORDS, draft)
    found: dict[str, dict[str, None]] = {}
    for heading, lines in _sections(file):
        name = ""
        with file.skipping_mistakes(heading):
            name = _heading(file, heading)
        if not name:
            continue
        answers = found.setdefault(name, {})
        answers.update(_answers(file, heading, _split_at_colon(heading)[1]))
        for line in lines:
            answers.update(_answers(file, line, _COLON.sub(" ", line.text)))
        file.check_size(heading, max(len(found), sum(map(len, found.values()))))
        if not answers:
            file.skip(heading, f"{quoted(name)} has no answers that are words")
    file.report(warn)
    return tuple((name, tuple(answers)) for name, answers in found.items() if answers)


def remember_word(folder: Path, word: str) -> None:
    path = folder / WORDS_FILE
    if len(read_words(folder)) >= MOST_WORDS:
        raise UserError(f"{path} is full: the limit is {MOST_WORDS} words")
    lines = read_text(path).splitlines() if path.exists() else []
    write_text(path, "\n".join([*lines, _word(word), ""]))


# Words


def _word_entries(file: ListFile, line: Line) -> list[str]:
    """Return the line's words, without a title before them or a meaning after them."""
    text, *notes = _NOTE_MARK.split(_without_brackets(line.text))
    if _is_title(file, line, text) or (line is file.lines[0] and _is_ours(text)):
        _skip_title(file, line, text)
        text, notes = ",".join(notes), []
    if _may_hold_words(notes):
        file.warn(line, f"what follows {quoted(text.strip())} is read as its meaning; put each word on its own line")
    entries = _entries(text.replace("/", ","))
    # A spreadsheet has the meaning in the next cell.
    return entries[:1] + [entry for entry in entries[1:] if not entry.startswith(("a ", "an "))]


def _may_hold_words(notes: list[str]) -> bool:
    """Whether a word's meaning could be more of the list."""
    items = split_at_commas(",".join(notes))
    return len(notes) > 1 or any(" " not in item and letters(item) not in load_lexicon() for item in items)


def _may_be_several_words(entry: str, *, may_be_a_title: bool) -> bool:
    parts, lexicon = entry.split(), load_lexicon()
    if len(parts) == 1 or letters(entry) in lexicon:
        return False
    are_all_new = not any(letters(part) in lexicon for part in parts)
    return may_be_a_title or len(parts) > 2 or parts[0].isdigit() or are_all_new


def _word(text: str) -> str:
    word = letters(text)
    if not 1 < len(word) <= LONGEST_WORD:
        raise values.refusal(text, f"one word of 2 to {LONGEST_WORD} letters on each line")
    return word


# Cards


def _card_entries(file: ListFile, line: Line) -> list[str]:
    """Return the line's cards, without a title before them or a remark after them."""
    first, *others = _NOTE_MARK.split(_without_brackets(line.text))
    is_label = line.text.startswith(f"{first}:")
    is_sentence = " " in first.strip() and first[0].isupper() and "," not in first
    if _is_title(file, line, first) or _heads_the_deck(file, line) or ((is_label or is_sentence) and _is_prose(first)):
        _skip_title(file, line, first)
        parts = others
    else:
        parts = [first]
        for part in others:
            if _is_remark(part, after=first):
                _skip_title(file, line, part)
            else:
                parts.append(part)
    return _entries(",".join(" ".join(parts).split()))


def _heads_the_deck(file: ListFile, line: Line) -> bool:
    """Whether it is a first line of short words, such as "The Big Red Set", above cards that are written otherwise."""
    words = line.text.split()
    is_all_words = len(words) > 1 and all(word.isalpha() and letters(word) in load_lexicon() for word in words)
    is_capitalised = line.text[0].isupper() and not line.text.isupper()
    return line is file.lines[0] and is_all_words and is_capitalised and not file.lines[-1].text.istitle()


def _is_remark(text: str, *, after: str) -> bool:
    """Whether it comments on the card before it, as in "ING - sing" and "ing - as in sing", but not "ing - able"."""
    return _is_prose(text) and (after.isupper() or " " in text.strip())


def _is_prose(text: str) -> bool:
    """Whether it is whole words, as in "Christmas favourites", and not cards, as in "Ing Oo" or "ANT ABLE"."""
    words = [letters(word) for word in plain(text).split() if not word.isdigit()]
    has_a_long_word = any(len(word) > LONGEST_USUAL_CARD for word in words)
    return has_a_long_word and not text.isupper() and all(len(word) < 3 or word in load_lexicon() for word in words)


def _card(text: str) -> str:
    card = values.card(text.strip("\"'."))
    lexicon = load_lexicon()
    if len(card) == 1 or lexicon.entry(card.lower()).is_rude:
        raise UserError("a card needs two letters or more, with no spaces between, that are not a rude word")
    if not playable_faces(card, lexicon):
        raise UserError(f"{quoted(card)} has no common answer")
    return card


# Categories


def _sections(file: ListFile) -> list[tuple[Line, list[Line]]]:
    """Return each line that starts a category, with the lines of answers under it."""
    sections: list[tuple[Line, list[Line]]] = []
    for line in file.lines:
        if _COLON.search(line.text) and (not sections or _starts_a_category(file, line, *sections[-1])):
            sections.append((line, []))
        elif sections:
            sections[-1][1].append(line)
        else:
            file.skip(line, 'answers need a category before them, such as "Pets:"')
    return sections


def _starts_a_category(file: ListFile, line: Line, heading: Line, above: list[Line]) -> bool:
    """Whether a line with a colon is a heading, judged by its layout. "Star Wars: A New Hope" may be an answer."""
    name, rest = _split_at_colon(line)
    if not letters(rest) or _PICTURE.match(name) or is_built_in(name) or _is_ours(name):
        return True
    is_double_spaced = bool(above) and above[-1].follows_a_gap
    if line.follows_a_gap and not is_double_spaced:
        return True
    is_among_answers = _is_laid_out_as_an_answer(line, heading, above)
    if is_among_answers and _is_one_item(line):
        file.warn(line, f"{quoted(line.text)} is read as one answer; to start a category, end the line at the colon")
        return False
    if is_among_answers or _may_run_on(line, heading, above):
        file.warn(line, f"{quoted(name)} starts a new category; if it is part of an answer, leave the colon out")
    return True


def _is_laid_out_as_an_answer(line: Line, heading: Line, above: list[Line]) -> bool:
    """Whether it is set further in than the heading, or is in line with the answers under a heading that has none."""
    is_in_line = not above or line.depth >= above[-1].depth
    return line.depth > heading.depth or (is_in_line and not letters(_split_at_colon(heading)[1]))


def _may_run_on(line: Line, heading: Line, above: list[Line]) -> bool:
    """Whether a line with a colon could carry on the list before it."""
    previous = above[-1] if above else heading
    return previous.text.endswith(",") or "," in _split_at_colon(line)[0] or (bool(above) and _is_one_item(line))


def _is_one_item(line: Line) -> bool:
    return split_at_commas(line.text) == [line.text]


def _split_at_colon(line: Line) -> tuple[str, str]:
    name, rest = _COLON.split(line.text, maxsplit=1)
    return name, rest


def _heading(file: ListFile, line: Line) -> str:
    """Return the category's name. If it has an emoji or starts with a word in brackets, that is its picture."""
    text = _split_at_colon(line)[0]
    name = _category(_PICTURE.sub(" ", text))
    mark = _PICTURE.search(text)
    if not mark:
        return name
    picture = mark[0].strip("[] ")
    if not picture_of(picture):
        file.warn(line, f"there is no picture for {quoted(picture)}; try a plain word, such as [cat]")
        return name
    return f"[{picture}] {name}"


def _category(text: str) -> str:
    name = " ".join(re.sub(rf"^\W+|[^\w){MARKS}]+$", "", text).split())
    if not letters(name) or len(name) > LONGEST_WORD or not name.isprintable():
        raise values.refusal(name, f"a name of up to {LONGEST_WORD} characters for a category")
    if load_lexicon().for_display(name) == MASK:
        raise UserError("a category's name holds a word that the box will not say")
    return name


def _answers(file: ListFile, line: Line, text: str) -> dict[str, None]:
    """Return the answers in this part of a line, in order."""
    entries = _entries(_without_brackets(text))
    for item in split_at_commas(text):
        if item.isdigit() and not line.text.startswith((f"{item},", f"{item};", f"{item}\t")):  # a row's number
            file.skip(line, f"{quoted(item)} is only a number; write it in words")
    if len(entries) > 1 and _DASH.search(entries[0]):
        file.warn(line, f"{quoted(entries[0])} is read as one answer; to start a category, use a colon")
    is_a_list = len(entries) > 1 or text != _COLON.sub(" ", line.text)
    if entries and is_a_list:
        entries[-1:] = _last_in_a_list(file, line, entries[-1])
    answers: dict[str, None] = {}
    for entry in entries:
        with file.skipping_mistakes(line):
            answers[_answer(entry)] = None
        file.check_size(line, len(answers))
    return answers


def _last_in_a_list(file: ListFile, line: Line, entry: str) -> list[str]:
    """Split the last entry at "and", and keep it whole too: it may be "dog and rabbit" or "Lilo and Stitch"."""
    parts = split_at_and(entry.replace(" or ", " and "))
    if len(parts) == 1:
        return parts  # as in "cat, dog, and rabbit"
    if letters(spelt_out(entry)) in load_lexicon():
        return [entry]
    file.warn(line, f"{quoted(entry)} counts both whole and in parts; use a comma, or give it a line of its own")
    return [*parts, entry]


def _answer(text: str) -> str:
    """Return the answer as it is said, but with its capitals: "Big Hero 6" is "Big Hero six"."""
    if _COLON.search(text):
        raise UserError(f"{quoted(text)} has a second colon; start each category on a new line, or leave the colon out")
    answer = without_article(text)
    _word(answer)
    as_written = {plain(word): word for word in re.findall(r"[\w']+", answer) if not word.islower()}
    return " ".join(as_written.get(word, word) for word in spelt_out(answer).split())


# Any list


def _entries(text: str) -> list[str]:
    """Split at commas, leaving out bare numbers: list marks, or the counts that `companion deck` prints."""
    return [without_list_mark(item) for item in split_at_commas(text) if any(map(str.isalpha, item))]


def _without_brackets(text: str) -> str:
    """Remove remarks in brackets, unless there is nothing else."""
    rest = _BRACKETED.sub(" ", text)
    return rest if letters(rest) else text


def _is_title(file: ListFile, line: Line, text: str) -> bool:
    """Whether this part of the line names the list: "Our deck", "Words" or "Silly ones:"."""
    if line.text == f"{text}:":
        return True
    if not letters(text) or (text.isupper() and text.isalpha()):  # "CARD" may be a card
        return False
    first_cell = plain(split_at_commas(text)[0]).split()
    may_be_title = line is file.lines[0] or (len(first_cell) > 1 and not text.isupper())
    return may_be_title and not _TITLE_WORDS.isdisjoint(first_cell)


def _is_ours(name: str) -> bool:
    return plain(name).startswith(("our ", "my "))


def _skip_title(file: ListFile, line: Line, text: str) -> None:
    file.skip(line, f"{quoted(text.strip())} looks like a title or a remark; put # before it")
