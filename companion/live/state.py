"""Small facts about this box and its room, each in a JSON file beside the games. A backup leaves them behind."""

import contextlib
import logging
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from companion.support.errors import UserError
from companion.validation.textfiles import write_bytes

log = logging.getLogger(__name__)

_FACTS = TypeAdapter(dict[str, str])


def recall(path: Path) -> dict[str, str]:
    """A file that is missing or damaged holds nothing, and the defaults are the safe ones."""
    with contextlib.suppress(OSError, ValidationError):
        return _FACTS.validate_json(path.read_bytes())
    return {}


def keep(path: Path, facts: dict[str, str]) -> bool:
    """Return whether they were written."""
    try:
        write_bytes(path, _FACTS.dump_json(facts))
    except UserError as error:
        log.warning("%s", error)
        return False
    return True
