import codecs
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.family import tally
from companion.family.family import Family
from companion.family.stats import family_records
from companion.family.store import Store
from companion.support.paths import state_folder
from tests.rig.games import a_game, fill, in_format_1, save_in_format_1


@pytest.mark.parametrize("version", [1, 2])
def test_a_name_is_one_person_however_it_was_typed(home, lexicon, version):
    pairs = ("ann", "Zoe"), ("Ann", "Zoë"), ("ann", "zoë")
    games = [a_game(number, players=pair) for number, pair in enumerate(pairs)]
    if version == 1:
        save_in_format_1(home, dict(enumerate(map(in_format_1, games), start=1)))
    else:
        family = Family([])
        Store(home).save(record for game in games for record in family.keep(game))
    records = family_records(Store(home).records(), lexicon)
    assert records["players"] == [
        {"name": "Ann", "played": 3, "won": 3, "words": 3},
        {"name": "Zoë", "played": 3, "won": 0, "words": 0},
    ]
    assert records["longest_word"]["player"] == "Ann"


def test_a_rude_word_in_an_old_game_holds_no_record(home, lexicon):
    game = in_format_1(a_game())
    game["answers"].append({"round": 0, "player": "Bob", "word": codecs.decode("fuvggvrfg", "rot13"), "seconds": 1})
    save_in_format_1(home, {1: game})
    records = family_records(Store(home).records(), lexicon)
    assert records["longest_word"]["word"] == records["quickest_answer"]["word"] == "limerick"


def test_games_are_added_up_one_at_a_time(lexicon):
    def games():
        seen = []
        for number in range(20):
            seen.append(weakref.ref(game := a_game(number)))
            assert sum(each() is not None for each in seen) <= 2
            yield game

    assert family_records(games(), lexicon)["games"] == {"bomb": 20}


def test_a_save_need_not_wait_for_a_reader_who_is_half_way(home):
    fill(home, [a_game(number) for number in range(100)])
    next(reading := Store(home).records())
    Store(home).save([a_game(100)])
    assert list(reading) == [a_game(number) for number in range(1, 101)]


@pytest.mark.parametrize("version", [1, 2])
def test_stats_leaves_out_a_damaged_game_and_says_so(cli, version):
    fill(state_folder(), [a_game(number) for number in range(50)], version)
    store = state_folder() / "games.sqlite"
    store.write_bytes(store.read_bytes().replace(b'"#17"', b'"#71"'))
    status, output, warning = cli("stats", "--json")
    assert (status, json.loads(output)["games"], warning.count("1 game is lost")) == (0, {"bomb": 49}, 1)


def test_phones_share_one_count_until_a_game_is_saved(home, monkeypatch):
    counts, start = [], tally.Child
    monkeypatch.setattr(tally, "Child", lambda module: counts.append(module) or start(module))
    fill(home, [a_game()])
    records = tally.Tally(home).records
    with ThreadPoolExecutor(3) as phones:
        assert [each["games"] for each in phones.map(lambda _: records(), range(3))] == [{"bomb": 1}] * 3
    Store(home).save([a_game(1)])
    assert (records()["games"], len(counts)) == ({"bomb": 2}, 2)
