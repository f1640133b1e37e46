"""What an engine makes of a clip."""

from dataclasses import dataclass

from companion.messages.inputs import Candidates


@dataclass(frozen=True)
class Guess:
    shares: Candidates  # an engine calibrates its own, so that a share means the same whichever is in use
    transcript: str = ""
    is_lead_in: bool = False  # such as "um" or "I know", and so the answer is still to come
