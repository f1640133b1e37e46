"""Stores with many games in them."""

import json
import sqlite3
import zlib
from contextlib import closing

from companion.family.store import Journal


def a_game(number=0, words=1, players=("Ann", "Bob")):
    answers = [{"round": 0, "player": players[0], "word": "limerick", "seconds": 2.0}] * words
    heading = {"game": "bomb", "players": list(players), "winner": players[0], "over": True, "robot": "off"}
    return heading | {"number": number, "dealt": ["RIC"] * 40, "answers": answers}


def fill(folder, games):
    (journal := Journal(folder)).save(0, games[0])
    rows = ((text, zlib.crc32(text.encode())) for text in map(json.dumps, games[1:]))
    with closing(sqlite3.connect(journal.path)) as store, store:
        store.executemany("INSERT INTO games (record, checksum) VALUES (?, ?)", rows)
    return games
