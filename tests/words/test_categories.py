import pytest

from companion.words.categories import Belonging, load_categories, with_own
from companion.words.puzzle import Face, Puzzle, Reason

PROMISED = ("animals", "food", "colours", "clothes", "body", "transport", "sports", "countries", "jobs", "kitchen")


def judged(lexicon, category, word, *said):
    return Belonging(lexicon, load_categories()[category], said).written(word).value


def test_there_are_forty_with_plenty_of_answers_and_some_to_offer(lexicon):
    categories = load_categories()
    assert len(categories) >= 40
    assert set(PROMISED) <= categories.keys()
    for category in categories.values():
        assert len(category.answers) >= 100
        assert len(category.offered) >= 5
        assert {judged(lexicon, category.id, word) for word in category.offered} == {"ok"}


@pytest.mark.parametrize(
    ("category", "word"),
    [
        ("animals", "Polar Bears"), ("animals", "a wolf"), ("animals", "wolves"), ("animals", "mice"),
        ("food", "ice-cream"), ("food", "cherries"), ("vegetables", "courgette"), ("vegetables", "zucchini"),
        ("colours", "gray"), ("colours", "grey"), ("body", "teeth"), ("jobs", "firemen"), ("kitchen", "knives"),
    ],
)  # fmt: skip
def test_what_belongs(lexicon, category, word):
    assert judged(lexicon, category, word) == "ok"


@pytest.mark.parametrize(("category", "word"), [("animals", "table"), ("animals", "ducked"), ("transport", "cares")])
def test_what_does_not(lexicon, category, word):
    assert judged(lexicon, category, word) == "not-listed"


@pytest.mark.parametrize("pair", ["dog/dogs", "geese/goose", "butterflies/butterfly", "polar bear/polarbears"])
def test_a_plural_is_the_same_answer(lexicon, pair):
    assert judged(lexicon, "animals", *pair.split("/")) == "repeated"


def test_a_sound_is_good_if_any_spelling_belongs(lexicon):
    assert Belonging(lexicon, load_categories()["animals"]).spoken("bare") == (Reason.OK, "bear")


def test_a_category_s_phrases_are_no_words_for_a_card(lexicon):
    assert Puzzle(lexicon, "OL", Face.TICKTACK).written("polar bear") is Reason.UNKNOWN_WORD


def test_a_family_may_name_a_category_as_the_box_says_it():
    categories = with_own((("an animal", ("wombling",)),))
    assert "wombling" in categories["animals"].answers
    assert len(categories) == len(with_own(()))


def test_a_family_adds_answers_and_categories():
    categories = with_own((("Animal", ("gruffalo",)), ("Colors", ("sludge",)), ("Our Cats", ("tibbles", "ginger"))))
    assert "gruffalo" in categories["animals"].listed
    assert "sludge" in categories["colours"].listed
    assert categories["ourcats"].answers == ("tibbles", "ginger")
    assert "sludge" not in load_categories()["colours"].listed
