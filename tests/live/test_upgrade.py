"""hardware/service.sh and the wrapper, in a scratch folder, with stand-ins for systemd and for pip."""

import fcntl
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from companion.family.store import Store
from tests.rig.box import PATIENCE
from tests.rig.games import SAMPLES, a_game, games_in, in_format_1, save_in_format_1
from tests.rig.shared import PROJECT

pytestmark = pytest.mark.slow

# A release's unit and wrapper hold its name, which also says how it behaves.
STAND_INS = r"""
source "$PROJECT/hardware/service.sh"
home=$ROOT/opt unit=$ROOT/unit wrapper=$ROOT/wrapper settings=$ROOT/etc games=$ROOT/games cache=$ROOT/cache
journal_settings=$ROOT/journald.conf
systemd_is_running() { true; }
install_packages() { :; }
add_user() { mkdir -p "$games"; }
copy_models() { mkdir -p "$home/models"; }
keep_log_on_disk() { :; }
chown() { :; }
sync() { :; }
journalctl() { echo "the log"; }
runuser() { echo "$2" >>"$ROOT/users"; "${@:4}"; }
build_release() {
  mkdir "$1/bin"
  [[ $NAME != unbuildable ]]
  ln -s "$(type -P "$([[ $NAME == unsound ]] && echo false || echo true)")" "$1/bin/python"
  echo 'echo "$* while $(cat "$ROOT/running") runs" >>"$ROOT/downloads"' >"$1/bin/companion"
  chmod +x "$1/bin/companion"
  echo "$NAME" | tee "$1/name" >"$1/companion.service"
  echo "#$NAME" >"$1/companion.sh"
}
slept=0
sleep() {
  ((++slept == 31)) || return 0
  case $(<"$ROOT/running") in
    interrupted) kill -HUP $$ ;;
    dies) rm "$ROOT/running" ;;
    restarts) echo again >>"$ROOT/running" ;;
  esac
}
systemctl() {
  case $1 in
    daemon-reload) cat "$unit" >"$ROOT/loaded" 2>/dev/null || true ;;
    enable) touch "$ROOT/enabled" ;;
    disable) rm -f "$ROOT/enabled" ;;
    stop) rm -f "$ROOT/running" ;;
    is-active) [[ -e $ROOT/running ]] ;;
    show) cat "$ROOT/running" ;;
    start)
      [[ $(<"$ROOT/loaded") == good* ]] || echo converted | tee "$games/games.sqlite" >"$games/extra"
      [[ $(<"$ROOT/loaded") != never-ready ]] && cp "$ROOT/loaded" "$ROOT/running"
      ;;
  esac
}
main "$@"
"""
FAULTS = ["unbuildable", "unsound", "never-ready", "dies", "restarts", "interrupted"]


@pytest.fixture
def root(home):
    (home / "root").mkdir()
    return home / "root"


@pytest.fixture
def service(root):
    def run(name, command="install"):
        environment = os.environ | {"PROJECT": str(PROJECT), "ROOT": str(root), "NAME": name}
        arguments = ["bash", "-c", STAND_INS, "test", command]
        return subprocess.run(arguments, env=environment, capture_output=True, text=True, timeout=PATIENCE)

    return run


def in_use(root):
    return {(root / part).read_text().strip("#\n") for part in ("opt/current/name", "unit", "wrapper", "running")}


def releases(root):
    return sorted((release / "name").read_text().strip() for release in root.glob("opt/release-*"))


def everything(root):
    paths = [path for path in root.rglob("*") if path.name not in ("users", "downloads")]
    return {
        path: path.readlink() if path.is_symlink() else path.is_dir() or (path.stat().st_mode, path.read_bytes())
        for path in paths
    }


def test_an_upgrade_keeps_the_last_release_and_no_more(service, root):
    for name in ("good1", "good2", "good3"):
        assert service(name).returncode == 0
        assert in_use(root) == {name}
    assert releases(root) == ["good2", "good3"]
    assert (root / "enabled").exists()
    assert set((root / "users").read_text().split()) == {"companion"}, "the check does not run as root"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_upgrade_leaves_everything_as_it_was(service, root, fault):
    assert service("good1").returncode == service("good2").returncode == 0
    (root / "games/games.sqlite").write_text("our games")
    before = everything(root)
    result = service(fault)
    assert result.returncode != 0
    assert "FAILED" in result.stderr.splitlines()[-1]
    assert ("not been touched" in result.stderr) == (fault in ("unbuildable", "unsound"))
    assert everything(root) == before


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_first_install_says_so_and_leaves_no_service(service, root, fault):
    result = service(fault)
    assert result.returncode != 0
    assert result.stderr.endswith("FAILED: the service is not installed.\n")
    assert not [part for part in ("opt", "unit", "wrapper", "enabled", "running") if (root / part).exists()]


def test_it_falls_back_on_a_release_that_has_no_copy_of_its_unit(service, root):
    service("good1")
    for copy in root.glob("opt/current/companion.*"):
        copy.unlink()
    assert "the log" in service("never-ready").stderr
    assert in_use(root) == {"good1"}


def test_rollback_swaps_the_last_two_releases(service, root):
    service("good1")
    assert "no earlier release" in service("", "rollback").stderr
    service("good2")
    for name in ("good1", "good2"):
        assert service("", "rollback").returncode == 0
        assert in_use(root) == {name}


@pytest.fixture
def store(service, root, monkeypatch):
    """It has been migrated and played on, and the release before reads only format 1."""
    monkeypatch.setattr(os, "sync", lambda: None)
    service("good1")
    (root / "opt/current/reads-format-2").unlink()
    store = Store(root / "games")
    shutil.copy(SAMPLES / "games-07660cc.sqlite", store.path)
    service("good2")
    store.save([a_game(100)])
    return store


def test_round_trips_to_a_release_that_reads_only_format_1_lose_nothing(service, root, store):
    games, earlier = games_in(store.records()), (SAMPLES / "games-07660cc.sqlite").read_bytes()
    for number in range(101, 104):
        assert "set aside" in service("", "rollback").stderr
        assert store.path.read_bytes() == earlier
        save_in_format_1(root / "games", {number: in_format_1(a_game(number))})
        earlier = store.path.read_bytes()
        assert service("", "rollback").returncode == 0
        store.save([a_game(-number)])
        games += [a_game(number), a_game(-number)]
        assert [replace(game, id="") for game in games_in(store.open())] == [replace(game, id="") for game in games]


def test_a_store_that_began_in_format_2_comes_back_too(service, root, store):
    records = list(store.records())
    (root / "games/games.format-1.sqlite").unlink()
    service("", "rollback")
    assert not store.path.exists()
    service("good3")
    assert list(store.open()) == records


def test_a_write_that_was_cut_short_is_set_aside_with_its_journal(service, root, store):
    records = list(store.records())
    cut_short = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA cache_size = 1'); "
    cut_short += "db.execute('UPDATE games SET record = zeroblob(50000)'); os._exit(0)"
    subprocess.run([sys.executable, "-c", cut_short, store.path], check=True)
    service("", "rollback")
    assert [path.name for path in root.glob("games/*-journal")] == ["games.format-2.sqlite-journal"]
    assert list(store.open()) == records


def test_a_rollback_that_fails_puts_format_2_back(service, root, store):
    (root / "opt/previous/companion.service").write_text("never-ready\n")
    before = everything(root)
    assert service("", "rollback").returncode != 0
    assert everything(root) == before


def test_a_failed_upgrade_after_a_rollback_keeps_both_stores(service, root, store):
    service("", "rollback")
    before = everything(root)
    assert service("dies").returncode != 0
    assert everything(root) == before


def test_a_rollback_to_a_release_that_reads_format_2_leaves_the_games_alone(service, root, store):
    service("good3")
    before = everything(root / "games")
    assert service("", "rollback").returncode == 0
    assert everything(root / "games") == before


def test_a_download_that_cannot_be_had_does_not_fail_an_install(service, root):
    (root / "downloads").mkdir()  # so the stand-in fails
    result = service("good1")
    assert (result.returncode, result.stderr.count("Carrying on without it")) == (0, 2)


def test_a_second_installer_leaves_the_first_ones_build_alone(service, root):
    (building := root / "opt/release-building").mkdir(parents=True)
    lock = os.open(root / "opt", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    result = service("good1")
    os.close(lock)
    assert "another ./setup.sh service is running" in result.stderr
    assert list((root / "opt").iterdir()) == [building]


def test_an_upgrade_downloads_while_the_old_release_still_plays(service, root):
    assert service("good1").returncode == service("good2").returncode == 0
    downloads = (root / "downloads").read_text().splitlines()
    assert downloads[-2:] == ["fetch piper while good1 runs", "fetch vosk while good1 runs"]


@pytest.mark.parametrize("state", ["active", "activating", "deactivating", "inactive", "failed"])
@pytest.mark.parametrize("command", ["doctor", "report"])
def test_the_wrapper_pauses_a_service_that_wants_the_devices(command, state):
    script = f"""
    systemctl() {{ if [[ $1 == show ]]; then echo {state}; else echo "$1"; fi; }}
    cd() {{ :; }}
    runuser() {{ echo "${{@: -1}}"; return 7; }}
    {(PROJECT / "hardware/companion.sh").read_text().replace("EUID", "0")}
    """
    result = subprocess.run(["bash", "-c", script, "companion", command], capture_output=True, text=True)
    assert result.stdout.split() == ([command] if state in ("inactive", "failed") else ["stop", command, "start"])
    assert result.returncode == 7


def check_release(folder):
    command = [sys.executable, "-m", "companion.diagnostics.release_check"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)


def test_a_sound_release_passes_its_check_whatever_the_settings(home):
    (home / "config/companion").mkdir(parents=True)
    (home / "config/companion/settings.toml").write_text('[hearing]\nmodel = "gone"')
    result = check_release(PROJECT)
    assert result.returncode == 0, result.stderr
    assert "no such model folder" in result.stderr


@pytest.mark.parametrize(
    "broken",
    [
        *("onnxruntime.py", "pyttsx3.py", "sounddevice.py", "aiohttp.py", "pyseccomp.py"),
        *("companion/hearing/encoder.onnx", "companion/live/box.py"),
    ],
)
def test_a_release_with_a_broken_part_fails_its_check(home, broken, monkeypatch):
    shutil.copytree(PROJECT / "companion", home / "release/companion")
    (home / "release" / broken).write_text("raise ImportError('broken')")
    monkeypatch.setenv("PYTHONPATH", str(home / "release"))  # for its children too
    result = check_release(home)
    assert result.returncode == 1
    assert any(sign in result.stderr for sign in ("ImportError: broken", "the voice", "encoder.onnx"))
