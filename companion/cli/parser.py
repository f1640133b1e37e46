"""Every command and flag."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from companion import __version__, values
from companion.errors import UserError, blaming
from companion.host.catalogue import GAMES
from companion.live.systemd import is_service
from companion.settings.keys import BY_NAME
from companion.words.puzzle import Face

# Flags that override a setting: its key, and the name of its value. One with no name is a switch.
SETTING_FLAGS = {
    "--players": ("table.players", "A,B"),
    "--cards": ("bomb.cards", "N"),
    "--fuse": ("bomb.fuse", "MIN-MAX"),
    "--no-derivatives": ("bomb.no_derivatives", ""),
    "--board": ("dynamite.board", "HOW"),
    "--deck": ("house.deck", "DECK"),
    "--shortest-turn": ("house.shortest_turn", "SECONDS"),
    "--child": ("house.child", "NAMES"),
    "--mixed": ("house.mixed", ""),
    "--lives": ("house.lives", "N"),
    "--robot": ("house.robot", "STRENGTH"),
    "--own-words": ("house.own_words", ""),
    "--brief": ("voice.brief", ""),
    "--screen": ("screen.address", "[ADDRESS:]PORT"),
    "--mic": ("hearing.microphone", "NAME"),
    "--speaker": ("voice.speaker", "NAME"),
    "--voice": ("voice.name", "NAME"),
    "--engine": ("hearing.engine", "ENGINE"),
    "--model": ("hearing.model", "DIR"),
    "--strictness": ("hearing.strictness", "LEVEL"),
}
_HELP = {"--players": "Names in playing order, youngest first."}
_ENGINE = ("--engine", "--model")
_DEVICES = ("--mic", "--speaker", "--voice", *_ENGINE)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")

    def add_checked(self, flag: str, check: Callable[[object], object], **how: Any) -> None:
        def convert(text: str) -> object:
            with blaming(flag):
                return check(text)

        self.add_argument(flag, type=convert, **how)

    def add_settings(self, *flags: str) -> None:
        for flag in flags:
            name, value = SETTING_FLAGS[flag]
            how: dict[str, Any] = {"dest": name, "default": argparse.SUPPRESS}
            how["help"] = _HELP.get(flag, BY_NAME[name].help.replace("this file", "the settings file"))
            if value:
                self.add_checked(flag, BY_NAME[name].check, metavar=value, **how)
            else:
                self.add_argument(flag, action="store_true", **how)

    def add_settings_file(self) -> None:
        self.add_argument("--settings", type=values.path, metavar="FILE", help="Use this settings file.")


def build_parser() -> Parser:
    parser = Parser(prog="companion", description="An offline, voice-controlled host for family games.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, run: str, summary: str) -> Parser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.add_argument("--verbose", action="store_true", help="Log everything.")
        added.set_defaults(run=run)
        return added

    play = command("play", "play:play", "Play aloud.")
    play.add_checked("game", values.among(GAMES), nargs="?", help=f"{', '.join(GAMES)}. With none, the box asks.")
    play.add_settings(*SETTING_FLAGS)
    play.add_settings_file()
    play.add_argument("--events", action="store_true", help="Print a line of JSON for each thing that happens.")
    play.add_argument(
        "--headless", action="store_true", default=is_service(), help="Speak mistakes and play on; sleep, never exit."
    )

    demo = command("demo", "rehearse:demo", "Hear a short game between synthetic players. Needs no hardware.")
    demo.add_argument("--output", type=values.path, default=Path("demo.wav"), metavar="FILE", help="The WAV to write.")
    demo.add_checked("--seed", values.whole(0, 10**9), default=1, metavar="N", help="Another number, another game.")
    demo.add_settings(*_ENGINE)

    check = command("check", "words:check", "Judge typed words against a card, or a category.")
    check.add_checked("--card", values.card, help="Its letters.")
    check.add_checked("--die", values.one_of(Face), help="tick, ticktack or bomb.")
    check.add_checked("--category", values.category, metavar="ID", help="In place of a card and the die.")
    check.add_argument("--said", action="append", default=[], metavar="WORD", help="A word already used.")
    check.add_argument("--no-derivatives", action="store_true", help=BY_NAME["bomb.no_derivatives"].help)
    check.add_argument("--json", action="store_true", help="Print a line of JSON for each word.")
    check.add_argument("words", nargs="+", metavar="WORD")

    deck = command("deck", "words:deck", "List the cards, with their common answers under tick, ticktack and bomb.")
    deck.add_argument("--categories", action="store_true", help="List the categories instead.")

    words = command("words", "words:words", "List words, one a line.")
    words.add_argument("--offered", action="store_true", required=True, help="All that the box may say unasked.")

    judge = command("judge", "rehearse:judge", "Run recordings through the ear and the referee.")
    judge.add_settings(*_ENGINE, "--strictness")
    judge.add_argument("listing", type=values.path, metavar="LIST.tsv")

    understand = command("understand", "rehearse:understand", "Show what the host makes of things that are said.")
    understand.add_settings(*_ENGINE)
    understand.add_argument("listing", type=values.path, metavar="LIST.tsv")

    replay = command("replay", "rehearse:replay", "Play a scripted game and print how it ends.")
    replay.add_argument("scenario", type=values.path, metavar="SCENARIO.json")

    for name, summary in (
        ("doctor", "Check each part of the box, and say how to mend it."),
        ("calibrate", "Say a dozen words, and keep the engine that hears you best."),
    ):
        care = command(name, f"care:{name}", summary)
        care.add_settings(*_DEVICES)
        care.add_settings_file()

    command("settings", "care:settings", "Check the settings file, creating it if need be.").add_settings_file()
    fetch = command(
        "fetch", "care:fetch", "Download Vosk's model, Piper's voice, or the model that tells speakers apart."
    )
    fetch.add_argument("what", nargs="?", choices=("vosk", "piper", "speakers"), default="vosk")
    stats = command("stats", "stats:stats", "Show the family's records.")
    stats.add_argument("--json", action="store_true", help="Print them as one JSON object.")
    return parser
