"""Every command and flag."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from companion import __version__
from companion.host.catalogue import GAMES
from companion.live.process import is_service
from companion.settings.keys import BY_NAME, KEYS
from companion.support.errors import UserError, blaming
from companion.validation import values
from companion.words.puzzle import Face

_KEYS_BY_FLAG = {key.flag.split()[0]: key for key in KEYS if key.flag}
_HELP = {"--players": "Names in playing order, youngest first."}
_ENGINE = ("--engine", "--model")
_DEVICES = ("--mic", "--speaker", "--voice", *_ENGINE)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")

    def add_checked(self, flag: str, check: Callable[[object], object], **options: Any) -> None:
        def convert(text: str) -> object:
            with blaming(flag):
                return check(text)

        self.add_argument(flag, type=convert, **options)

    def add_settings(self, *flags: str) -> None:
        for flag in flags:
            key = _KEYS_BY_FLAG[flag]
            options: dict[str, Any] = {"dest": key.name, "default": argparse.SUPPRESS}
            options["help"] = _HELP.get(flag, key.help.replace("this file", "the settings file"))
            if metavar := key.flag.partition(" ")[2]:
                self.add_checked(flag, key.validate, metavar=metavar, **options)
            else:
                self.add_argument(flag, action="store_true", **options)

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
    play.add_settings(*_KEYS_BY_FLAG)
    play.add_settings_file()
    play.add_argument("--events", action="store_true", help="Print a line of JSON for each thing that happens.")
    play.add_argument(
        "--headless", action="store_true", default=is_service(), help="Speak mistakes and play on; sleep, never exit."
    )

    demo = command("demo", "rehearse:demo", "Hear a short game between synthetic players. Needs no hardware.")
    demo.add_argument("--output", type=values.path, default=Path("demo.wav"), metavar="FILE", help="The WAV to write.")
    demo.add_checked("--seed", values.whole(0, 10**9), default=1, metavar="N", help="Another number, another game.")
    demo.add_settings(*_ENGINE)

    say = command("say", "say:say", "Say something in the box's voice, with the family's pronunciations.")
    say.add_settings("--voice", "--speaker")
    say.add_settings_file()
    say.add_argument("--output", type=values.path, metavar="FILE.wav", help="Save it instead.")
    say.add_argument("text", nargs="+", metavar="TEXT")

    check = command("check", "look_up:check", "Judge typed words against a card, or a category.")
    check.add_checked("--card", values.card, help="Its letters.")
    check.add_checked("--die", values.one_of(Face), help="tick, ticktack or bomb.")
    check.add_checked("--category", values.category, metavar="ID", help="In place of a card and the die.")
    check.add_argument("--said", action="append", default=[], metavar="WORD", help="A word already used.")
    check.add_argument("--no-derivatives", action="store_true", help=BY_NAME["bomb.no_derivatives"].help)
    check.add_argument("--json", action="store_true", help="Print a line of JSON for each word.")
    check.add_argument("words", nargs="+", metavar="WORD")

    deck = command("deck", "look_up:deck", "List the cards, with their common answers under tick, ticktack and bomb.")
    deck.add_argument("--categories", action="store_true", help="List the categories instead.")

    words = command("words", "look_up:words", "List words, one a line.")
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
        ("report", "Measure the box and try each part, for a report with nothing personal in it."),
        ("calibrate", "Say a dozen words, and keep the engine that hears you best."),
    ):
        diagnose = command(name, f"diagnose:{name}", summary)
        diagnose.add_settings(*_DEVICES)
        diagnose.add_settings_file()

    command("settings", "diagnose:settings", "Check the settings file, creating it if need be.").add_settings_file()
    fetch = command("fetch", "diagnose:fetch", "Download Vosk's model, or Piper's voice.")
    fetch.add_argument("what", nargs="?", choices=("vosk", "piper"), default="vosk")
    stats = command("stats", "look_up:stats", "Show the family's records.")
    stats.add_argument("--json", action="store_true", help="Print them as one JSON object.")
    return parser
