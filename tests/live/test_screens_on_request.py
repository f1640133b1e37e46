from urllib.parse import urlsplit

import pytest

from tests.rig.box import LiveBox
from tests.rig.owner import code_of, joined
from tests.rig.phone import Phone, next_state

pytestmark = pytest.mark.slow


def turn_on(box):
    box.type("turn on the screens")
    box.type("yes")
    return urlsplit(box.expect("screen", on=True)["address"]).port


def is_served(port):
    try:
        return Phone(port).ask("/").status == 200
    except ConnectionError:
        return False


@pytest.fixture
def settings(brisk, port):
    """The screens are for this machine alone, on a port that no other test has."""
    brisk.write_text(f'[screen]\naddress = "{port}"\n')
    return brisk


def test_screens_and_phones_outlast_a_power_cut_until_they_are_forgotten_or_turned_off(settings, port):
    with LiveBox() as box:
        box.expect("screen", address=f"http://127.0.0.1:{port}/")
        assert turn_on(box) == port
        phone = joined(box, port)
        with phone.watch()[1] as states:
            assert next_state(states)["rules"]  # which an empty view would not have
    with LiveBox() as box:
        box.expect("screen", on=True)
        box.expect("asked")
        assert (phone.ask("/records").status, Phone(port).ask("/records").status) == (200, 401)
        assert "The code is" not in box.errors

        old_code, (_, states) = code_of(box), phone.watch()
        box.type("forget all phones")
        box.type("yes")
        box.expect("asked", question="Which game? Pass the Bomb, Dynamite or Categories?")
        with states:
            states.read()  # to its end
        assert phone.ask("/records").status == phone.ask("/join", {"code": old_code}).status == 401

        box.type("turn off the screens")
        box.expect("screen", on=False)
        assert not is_served(port)
    with LiveBox() as box:
        box.expect("asked")
        assert (box.events("screen"), is_served(port)) == ([], False)
    assert settings.read_text() == f'[screen]\naddress = "{port}"\n'


def test_a_flag_or_an_edit_outranks_what_the_table_asked_for(settings, port):
    with LiveBox() as box:
        box.type("turn off the screens")
        box.expect("screen", on=False)
    with LiveBox("--screen", port) as box:
        box.expect("screen", on=True)
    settings.write_text(f'[screen]\naddress = "0.0.0.0:{port}"\n')
    with LiveBox() as box:
        box.expect("screen", on=True)


def test_a_request_that_an_edit_has_ended_does_not_return_when_the_edit_is_undone(settings, port):
    with LiveBox() as box:
        box.expect("screen", address=f"http://127.0.0.1:{port}/")
        turn_on(box)
    for address in ("off", port):
        settings.write_text(f'[screen]\naddress = "{address}"\n')
        with LiveBox() as box:
            box.expect("asked")
    assert f"Table screen: http://127.0.0.1:{port}/" in box.errors
    assert "code" not in box.errors  # which only screens that are shared have


def test_a_slip_in_the_settings_does_not_end_a_request(settings, port):
    as_it_was = settings.read_text()
    with LiveBox() as box:
        box.type("turn off the screens")
        box.expect("screen", on=False)
    for text in (as_it_was.replace("]", ""), as_it_was):
        settings.write_text(text)
        with LiveBox("--headless") as box:
            box.expect("asked")
            assert box.events("screen") == []


def test_a_sealed_box_serves_them_and_passes_over_a_port_that_is_taken():
    with LiveBox("--headless") as first, LiveBox("--headless", environment={"XDG_STATE_HOME": "/dev/null"}) as second:
        ports = turn_on(first), turn_on(second)
        assert ports[0] != ports[1]
        assert all(map(is_served, ports))
