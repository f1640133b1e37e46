"""Runs one command, and turns any mistake of the user's into one line."""

import io
import logging
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence

from companion.support.errors import UserError

_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}  # syslog's; the rest are 3


class JournalFormatter(logging.Formatter):
    """Starts each line with its priority, for journald, which adds the time itself."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, 3)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def main(arguments: Sequence[str] | None = None) -> int:
    # Before numpy loads: our matrices are small, and its spinning threads would starve the audio.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from companion.cli.parser import build_parser

        flags = build_parser().parse_args(arguments)
        _set_up_log(verbose=flags.verbose, headless=getattr(flags, "headless", False))
        # By name, so that each command imports only what it uses.
        status = int(pkgutil.resolve_name(f"companion.cli.{flags.run}")(flags) or 0)
        sys.stdout.flush()
    except UserError as error:
        print("companion:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would complain
        return 128 + signal.SIGPIPE
    return status


def _set_up_log(*, verbose: bool, headless: bool) -> None:
    handler = logging.StreamHandler()
    in_journal = headless and "JOURNAL_STREAM" in os.environ
    handler.setFormatter(JournalFormatter() if in_journal else logging.Formatter("companion: %(message)s"))
    log = logging.getLogger("companion")
    log.handlers = [handler]
    log.setLevel(logging.DEBUG if verbose else logging.INFO if headless else logging.WARNING)
