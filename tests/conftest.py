import fcntl
import logging
import os
import socket

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before numpy loads
pytest.register_assert_rewrite("tests.rig")

from tests.rig import real_time  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def pytest_xdist_auto_num_workers(config):
    """One for each core, and in a whole run one more for each lane of tests that mostly wait."""
    return len(os.sched_getaffinity(0)) + (real_time.LANES if config.getoption("--all") else 1)


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    """A slow test runs with --all, or when its own file is named."""
    named = {(config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args}
    if not config.getoption("--all"):
        slow = {item for item in items if item.get_closest_marker("slow") and item.path not in named}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]
    real_time.put_in_lanes(items)
    for item in items:
        if "machine" in item.fixturenames:  # there can be only one real systemd, and it is slow to install on
            item.add_marker(pytest.mark.xdist_group("systemd"))


@pytest.hookimpl(tryfirst=True)  # before any fixture starts a process
def pytest_runtest_setup(item):
    if not real_time.plays_in_real_time(item):
        real_time.give_way()


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees the user's settings or games. Rendered speech is shared, for speed."""
    for name in ("CONFIGURATION_DIRECTORY", "STATE_DIRECTORY", "CACHE_DIRECTORY", "NOTIFY_SOCKET", "JOURNAL_STREAM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("COMPANION_MODELS", str(tmp_path / "models"))
    # Nor the machine's own sound card: only a test that opens a room has devices.
    (tmp_path / "no-devices.conf").write_text("pcm.absent { type hw; card 31 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "no-devices.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    return tmp_path


@pytest.fixture(autouse=True)
def fresh_log():
    """A command sets the log's level and handlers for its whole process, which the next test shares."""
    yield
    log = logging.getLogger("companion")
    log.handlers = []
    log.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def lexicon():
    from companion.words.lexicon import load_lexicon

    return load_lexicon()


@pytest.fixture(scope="session")
def moonshine(lexicon):
    from companion.hearing.engine import EngineName, open_engine

    return open_engine(EngineName.MOONSHINE, None, lexicon)


@pytest.fixture(scope="session")
def vosk(lexicon):
    from companion.hearing.engine import EngineName, open_engine
    from tests.rig.shared import vosk_model

    return open_engine(EngineName.VOSK, vosk_model(), lexicon)


@pytest.fixture(params=["moonshine", pytest.param("vosk", marks=pytest.mark.slow)])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def table():
    """Ann and Bob, about to play Pass the Bomb."""
    from tests.rig.table import Table

    return Table("bomb", ["Ann", "Bob"])


@pytest.fixture
def room(home, monkeypatch):
    from tests.rig.room import Room

    with Room() as room:
        for name, value in room.environment.items():
            monkeypatch.setenv(name, value)
        yield room


@pytest.fixture
def brisk(home):
    """A live box speaks quickly, since most of a test goes on waiting for it. Returns the settings file."""
    (settings := home / "config/companion/settings.toml").parent.mkdir(parents=True)
    settings.write_text("[voice]\nspeed = 260\n")
    return settings


@pytest.fixture
def port():
    """Bound but not listening, so that a server may use it and no other test is given it."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def downloaded(name, monkeypatch):
    """Once, into the checkout's models/, by one worker at a time."""
    from companion.support.download import fetch
    from companion.support.errors import UserError
    from companion.support.models import MODELS
    from tests.rig.shared import PROJECT

    with (PROJECT / "models" / f".{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            fetch(MODELS[name], PROJECT / "models", lambda _: None)
        except UserError as error:
            pytest.skip(str(error))
    monkeypatch.setenv("COMPANION_MODELS", str(PROJECT / "models"))


@pytest.fixture
def piper(monkeypatch):
    downloaded("piper", monkeypatch)


@pytest.fixture
def cli(capsys):
    """Runs the command in this process. Returns its status, output and errors."""
    from companion.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
