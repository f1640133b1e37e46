"""What an engine makes of some speech."""

from dataclasses import dataclass

from companion.messages.inputs import Candidates


@dataclass(frozen=True)
class Guess:
    shares: Candidates  # an engine calibrates its own, so that a share means the same whichever is in use
    transcript: str = ""
    is_garbled: bool = False  # as in `Heard`
