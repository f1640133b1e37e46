import asyncio
import json
import queue
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from unittest import mock

import pytest

from companion.english.fuse import TONES
from companion.errors import UserError
from companion.host.memory import Memory
from companion.journal.tally import Tally
from companion.messages.effects import Cue, Say
from companion.messages.inputs import Press
from companion.screen.address import Address, is_ours
from companion.screen.door import Door
from companion.screen.hub import Hub, Poll
from companion.screen.server import Screen
from tests.rig.table import TICK, Table


class Phone:
    def __init__(self, port):
        self.port, self.headers = port, {"Content-Type": "application/json"}

    def ask(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, text, self.headers | headers)
        response = connection.getresponse()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return response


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
    assert phone.ask("/join", {"code": screen.door.code}).status == 204
    return phone


def test_without_the_code_there_is_only_the_page(screen, port, inputs):
    stranger = Phone(port)
    assert stranger.ask("/").status == 200
    for cookie in ("", f"ticket-{port}=a.b"):
        assert {stranger.ask(path, Cookie=cookie).status for path in ("/events", "/records", "/join", "/join.svg")} == {
            401
        }
        assert stranger.ask("/do", {"do": "press"}, Cookie=cookie).status == 401
    assert inputs.empty()


def test_guesses_are_limited_even_if_the_next_is_right(screen, port):
    statuses = [Phone(port).ask("/join", {"code": code}).status for code in [*"abcde", screen.door.code]]
    assert statuses == [401] * 5 + [429]


def test_the_limit_lifts_after_a_minute_and_covers_many_addresses():
    door = Door(locked=True)
    for guesser in range(20):
        door.admit("x", str(guesser), now=0)
    assert (door.must_wait("new", now=59), door.must_wait("new", now=61)) == (True, False)


@pytest.mark.parametrize("header", [{"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "other.example"}])
def test_foreign_origins_and_hosts_are_refused(phone, inputs, header):
    assert phone.ask("/do", {"do": "press"}, **header).status == phone.ask("/events", **header).status == 403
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
        {"do": "vote", "stands": True},
    ],
    ids=lambda body: str(body)[:30],
)
def test_a_bad_order_is_refused(phone, inputs, body):
    assert phone.ask("/do", body).status in (400, 413)
    assert inputs.empty()


def test_a_phone_that_stops_reading_holds_nobody_up(screen, phone, port):
    with socket.create_connection(("127.0.0.1", port)) as stalled:
        stalled.sendall(
            f"GET /events HTTP/1.1\r\nHost: localhost\r\nCookie: {phone.headers['Cookie']}\r\n\r\n".encode()
        )
        stalled.recv(1)
        events = phone.ask("/events")
        for number in range(40):  # far more than the stalled socket can hold
            screen.apply(Say(f"{'x' * 200_000} line {number}.", number))
            while f"line {number}.".encode() not in events.readline():
                pass
    assert b"line 39." in phone.ask("/events").readline()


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
    assert "has the letters at the start" in refused["call"]
    assert call_after("rice", "brick")["call"] == ""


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
    table.light(fuse=10)
    table.say("brick", "pass it back")
    table.wait(10 * after_the_bang)
    typed = ("Word fails!", "wordfails", "the word is bad", "fail", "word-fails")
    orders = [{"do": "press"}, {"do": "hold"}, *({"do": "say", "text": text} for text in typed)]
    orders += [{"do": "choose", "label": "Word fails"}, {"do": "choose", "intent": "fails"}]

    async def vote():
        with hub.watching("a"), hub.watching("b"), hub.watching("c"):
            for order in orders:
                hub.obey(order, "a")
            for effect in table.effects:
                hub.apply(effect)

    with ThreadPoolExecutor() as apart, mock.patch("companion.screen.hub.time", monotonic=lambda: table.now):
        apart.submit(asyncio.run, vote()).result()  # Playwright may have a loop running on this thread
    assert (json.loads(hub.state("a"))["vote"], table.events("voted")) == ({"stands": 0, "fails": 1, "mine": False}, [])


@pytest.mark.parametrize("name", ["{}", "{}.local", "{}-2.local", "{}.lan", "{}.fritz.box", "{}.home.arpa", "10.0.0.7"])
def test_the_box_answers_to_its_names_on_a_home_network(name):
    assert is_ours(name.format(socket.gethostname().partition(".")[0]))


@pytest.mark.parametrize("name", ["{}.example.com", "{}.lan.example.com", "{}x.lan", "other.local", "localhost.lan"])
def test_but_to_no_other(name):
    assert not is_ours(name.format(socket.gethostname().partition(".")[0]))


def test_the_invitation_follows_the_box_s_ip_address(port, home, inputs, monkeypatch):
    monkeypatch.setattr("companion.screen.server.LOOK_EVERY", 0.01)
    monkeypatch.setattr("companion.screen.address._own_ip_address", lambda: "")
    with closing(Screen(Address("0.0.0.0", port), Tally(home), inputs.put)) as screen:
        assert "dot local" in screen.invitation
        monkeypatch.setattr("companion.screen.address._own_ip_address", lambda: "10.0.0.7")
        assert "10 dot 0 dot 0 dot 7" in inputs.get(timeout=10).invitation
        assert (phone := Phone(port)).ask("/join", {"code": screen.door.code}).status == 204
        assert json.load(phone.ask("/join"))["url"] == f"http://10.0.0.7:{port}/"
