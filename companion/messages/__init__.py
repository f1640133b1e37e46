"""All that the host and the devices say to each other. They share nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, dataclass_transform

Json = Mapping[str, Any]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Message:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
