import asyncio
import errno
import gzip
import json
import queue
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock

import pytest

from companion.devices.screen.access import AccessControl
from companion.devices.screen.address import Address, is_ours, local_name
from companion.devices.screen.hub import Hub, Poll
from companion.devices.screen.server import Screen
from companion.english.common import HOUSE_RULES
from companion.english.fuse import TONES
from companion.family.tally import Tally
from companion.messages.effects import Cue, Say, Show
from companion.messages.inputs import Press
from companion.messages.records import Memory
from companion.support.errors import UserError
from tests.rig.phone import Phone, next_state
from tests.rig.table import TICK, Table


@pytest.fixture
def inputs():
    return queue.SimpleQueue()


@pytest.fixture
def screen(port, home, inputs):
    with closing(Screen(Address("0.0.0.0", port), Tally(home), inputs.put)) as screen:
        yield screen


@pytest.fixture
def phone(screen, port):
    phone = Phone(port)
    assert phone.ask("/join", {"code": screen.access.code}).status == 204
    return phone


def test_without_the_code_there_is_only_the_page(screen, port, inputs):
    stranger = Phone(port)
    assert stranger.ask("/").status == 200
    for cookie in ("", "ticket=a.b"):
        assert {stranger.ask(path, Cookie=cookie).status for path in ("/events", "/records", "/join", "/join.svg")} == {
            401
        }
        assert stranger.ask("/do", {"do": "press"}, Cookie=cookie).status == 401
    assert inputs.empty()


def test_guesses_are_limited_even_if_the_next_is_right(screen, port):
    statuses = [Phone(port).ask("/join", {"code": code}).status for code in [*"abcde", screen.access.code]]
    assert statuses == [401] * 5 + [429]


def test_the_limit_lifts_after_a_minute_and_covers_many_addresses():
    access = AccessControl(locked=True)
    for guesser in range(20):
        access.admit("x", str(guesser), now=0)
    assert (access.must_wait("new", now=59), access.must_wait("new", now=61)) == (True, False)


@pytest.mark.parametrize("header", [{"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "other.example"}])
def test_foreign_origins_and_hosts_are_refused(phone, inputs, header):
    assert phone.ask("/do", {"do": "press"}, **header).status == phone.watch(**header)[0] == 403
    assert inputs.empty()
    phone.ask("/do", {"do": "press"})
    assert isinstance(inputs.get(timeout=10), Press)


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[" * 4000,
        "x" * 5000,
        {"do": "say", "text": 1},
        {"do": "seat", "players": ["Ann", "ann"]},
        {"do": "seat", "players": ["\ud800"]},
        {"do": "seat", "players": [None, {}]},
        {"do": "say", "text": "\ud800"},
        {"do": "look", "player": "Ann", "face": "robot"},
        {"do": "look", "player": "Ann", "colour": ["red"]},
        {"do": "press", "turn": [1]},
        {"do": "choose", "label": "Yes"},
        b"\xff\xfe\xfd",
    ],
    ids=lambda body: str(body)[:30],
)
def test_a_bad_order_is_refused(phone, inputs, body):
    assert phone.ask("/do", body).status in (400, 413)
    assert inputs.empty()


@pytest.mark.parametrize("path", ["/do", "/join"])
@pytest.mark.parametrize(
    ("body", "headers"),
    [
        *((b"not packed", {"Content-Encoding": packing}) for packing in ("gzip", "deflate", "br", "zstd")),
        (gzip.compress(b'{"do": "press"}')[:-12], {"Content-Encoding": "gzip"}),
        (b"\xff", {"Content-Type": "application/json; charset=nonsense"}),
        (b"no size\r\n", {"Transfer-Encoding": "chunked"}),
        (b"{", {"Content-Length": "100"}),
    ],
    ids=["gzip", "deflate", "br", "zstd", "cut gzip", "charset", "chunks", "short"],
)
def test_a_malformed_body_is_refused(phone, inputs, monkeypatch, path, body, headers):
    monkeypatch.setattr("companion.devices.screen.requests.SLOWEST_PAGE", 0.05)
    assert phone.ask(path, body, **headers).status == 400
    assert inputs.empty()


def test_choices_and_rules_go_by_id_alone():
    posted = []
    hub = Hub(posted.append)
    hub.apply(Show(Table().view))
    hub.obey({"do": "choose", "intent": "House rules"}, "a")
    for rule, choice in (("Lives", "2"), ("lives", "2 lives")):
        with pytest.raises(UserError):
            hub.obey({"do": "rule", "rule": rule, "choice": choice}, "a")
    assert posted == []
    hub.obey({"do": "choose", "intent": HOUSE_RULES.id}, "a")
    hub.obey({"do": "rule", "rule": "lives", "choice": "2"}, "a")
    assert [each.choice for each in posted] == [HOUSE_RULES.id, "2"]


def test_a_phone_that_stops_reading_holds_nobody_up(screen, phone):
    with phone.watch()[1], phone.watch()[1] as states:
        for number in range(40):  # far more than the stalled socket can hold
            screen.apply(Say(line := f"{'x' * 200_000} line {number}.", number))
            while line not in next_state(states)["captions"]:
                pass
    with phone.watch()[1] as states:
        assert line in next_state(states)["captions"]


def test_the_policy_names_the_page_s_own_websocket(phone, port):
    assert f"ws://127.0.0.1:{port}" in phone.ask("/").getheader("Content-Security-Policy")


def test_a_fixed_address_is_tried_until_the_network_is_up(port, home, monkeypatch, caplog):
    create_server, tries, is_up = socket.create_server, [], threading.Event()

    def create_server_at_the_third_try(*arguments, **how):
        tries.append(arguments)
        if len(tries) < 3:
            raise OSError(errno.EADDRNOTAVAIL, "not yet")
        listener = create_server(*arguments, **how)
        is_up.set()
        return listener

    monkeypatch.setattr("companion.devices.screen.server.LOOK_EVERY", 0.01)
    monkeypatch.setattr("socket.create_server", create_server_at_the_third_try)
    with closing(Screen(Address("127.0.0.1", port), Tally(home), print)):
        assert is_up.wait(10)
        assert Phone(port).ask("/").status == 200
    assert "waiting for this machine to have the address 127.0.0.1" in caplog.text


def test_the_traffic_is_the_same_for_any_fuse():
    def traffic(fuse):
        table, hub = Table("bomb", ["Ann", "Bob"]), Hub(print)
        table.light(fuse=fuse)
        table.say("brick", "rice")
        return [hub.apply(effect) or hub.state("phone") for effect in table.effects]

    assert traffic(11) == traffic(59)
    assert '"ticking": true' in traffic(11)[-1]


def test_why_a_word_was_refused_is_shown_while_the_box_explains_its_tone_and_until_the_next_pass():
    def call_after(*words):
        table, hub = Table("bomb", ["Ann", "Bob"], memory=Memory()), Hub(print)
        table.light(die=TICK)
        table.say(*words)
        for effect in table.effects:
            hub.apply(effect)
        return json.loads(hub.state("phone"))

    refused = call_after("rice")
    assert TONES[Cue.WRONG] in refused["speech"]
    assert "has the letters at the start" in refused["call"]["text"]
    assert call_after("rice", "brick")["call"] is None


def test_a_refusal_gives_way_to_the_clue_that_a_child_gets_unasked():
    table, hub = Table("categories", ["Rosie", "Mum"]), Hub(print)
    table.say("Rosie can't read")
    table.luck.always.update(category="farm", word="cow")
    table.light(fuse=60)
    table.say("spaceship")
    table.wait(8)
    for effect in table.effects:
        hub.apply(effect)
    state = json.loads(hub.state("phone"))
    assert table.last("refused")["word"] == "spaceship"
    assert (state["call"], state["game"]["clue"]) == (None, {"text": "It says moo.", "picture": "cow"})


def test_pictures_may_be_kept_but_pages_and_the_code_may_not(phone):
    paths = ("/pictures/cow.svg", "/font/fredoka.woff2", "/", "/tv.js", "/join.svg")
    assert [phone.ask(path).getheader("Cache-Control") for path in paths] == ["max-age=3600"] * 2 + ["no-store"] * 3
    assert phone.ask("/pictures/nothing.svg").status == 404


def test_a_tied_vote_stands_and_waits_only_while_it_could_change():
    poll = Poll()
    poll.ballots |= {"a": False, "b": True}
    assert (poll.stands, poll.is_settled("abc"), poll.is_settled("ab")) == (True, False, True)


def test_a_port_in_use_is_named(screen, port, home):
    with pytest.raises(UserError, match=f"port {port}.*in use"):
        Screen(Address("127.0.0.1", port), Tally(home), print)


@pytest.mark.parametrize("after_the_bang", [False, True])
def test_however_a_phone_votes_it_has_one_ballot(after_the_bang):
    table = Table("bomb", ["Ann", "Bob"])
    hub = Hub(table.clock.send)
    table.light(fuse=30)
    table.say("brick", "pass it back")
    table.wait(30 * after_the_bang)
    typed = ("Word fails!", "wordfails", "the word is bad", "fail", "word-fails")
    orders = [{"do": "press"}, {"do": "hold"}, *({"do": "say", "text": text} for text in typed)]
    orders += [{"do": "choose", "intent": "fails"}]

    async def vote():
        with hub.watching("a"), hub.watching("b"), hub.watching("c"):
            hub.apply(Show(table.view))
            for order in orders:
                table.wait(1)
                hub.obey(order, "a")
            for effect in table.effects:
                hub.apply(effect)

    with ThreadPoolExecutor() as apart, mock.patch("companion.devices.screen.hub.time", monotonic=lambda: table.now):
        apart.submit(asyncio.run, vote()).result()  # Playwright may have a loop running on this thread
    assert (json.loads(hub.state("a"))["vote"], table.events("voted")) == ({"stands": 0, "fails": 1, "mine": False}, [])


@pytest.mark.parametrize("name", ["{}", "{}.local", "{}-2.local", "{}.lan", "{}.fritz.box", "{}.home.arpa", "10.0.0.7"])
def test_the_box_answers_to_its_names_on_a_home_network(name):
    assert is_ours(name.format(socket.gethostname().partition(".")[0]))


@pytest.mark.parametrize("name", ["{}.example.com", "{}.lan.example.com", "{}x.lan", "other.local", "localhost.lan"])
def test_but_to_no_other(name):
    assert not is_ours(name.format(socket.gethostname().partition(".")[0]))


def test_the_invitation_follows_the_box_s_ip_address(port, home, inputs, monkeypatch):
    monkeypatch.setattr("companion.devices.screen.server.LOOK_EVERY", 0.01)
    monkeypatch.setattr("companion.devices.screen.address._own_ip_address", lambda _: "")
    with closing(Screen(Address("0.0.0.0", port), Tally(home), inputs.put)) as screen:
        assert (screen.status.invitation, screen.url) == ("", f"http://{local_name()}:{port}/")
        monkeypatch.setattr("companion.devices.screen.address._own_ip_address", lambda _: "10.0.0.7")
        assert "10 dot 0 dot 0 dot 7" in inputs.get(timeout=10).screens.invitation
        assert (phone := Phone(port)).ask("/join", {"code": screen.access.code}).status == 204
        assert json.load(phone.ask("/join"))["url"] == f"http://10.0.0.7:{port}/"
