import os

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before numpy loads
pytest.register_assert_rewrite("tests.rig")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def pytest_collection_modifyitems(config, items):
    """A slow test runs with --all, or when its own file is named."""
    named = {(config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args}
    if not config.getoption("--all"):
        slow = {item for item in items if item.get_closest_marker("slow") and item.path not in named}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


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


def downloaded(name, monkeypatch):
    """Once, into the checkout's models/."""
    from companion.support.download import fetch
    from companion.support.errors import UserError
    from companion.support.models import MODELS
    from tests.rig.shared import PROJECT

    try:
        fetch(MODELS[name], PROJECT / "models", lambda _: None)
    except UserError as error:
        pytest.skip(str(error))
    monkeypatch.setenv("COMPANION_MODELS", str(PROJECT / "models"))


@pytest.fixture
def piper(monkeypatch):
    downloaded("piper", monkeypatch)


@pytest.fixture
def speakers(monkeypatch):
    downloaded("speakers", monkeypatch)


@pytest.fixture
def cli(capsys):
    """Runs the command in this process. Returns its status, output and errors."""
    from companion.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
