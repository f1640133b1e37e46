"""Carries out the host's saves. A disk that fails earns a warning, and play goes on."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import UserError
from companion.journal.store import Journal
from companion.messages import Json
from companion.messages.effects import Effect, Remember, Save
from companion.messages.inputs import Device, DeviceChanged, Input
from companion.settings.family import remember_word

log = logging.getLogger(__name__)

FAILURES = {Device.STORAGE: "games are not being saved", Device.OWN_WORDS: "a word could not be kept"}


class Saver:
    def __init__(self, games_folder: Path, words_folder: Path, post: Callable[[Input], None]) -> None:
        self._journal, self._words_folder, self._post = Journal(games_folder, self._mended), words_folder, post
        self._failing: set[Device] = set()

    def last_game(self) -> Json | None:
        with self._writing(Device.STORAGE):
            return self._journal.last_game()
        return None

    def games(self) -> Iterator[Json]:
        with self._writing(Device.STORAGE):
            yield from self._journal.games()

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Save):
            with self._writing(Device.STORAGE):
                self._journal.save(effect.record, is_new=effect.is_new)
        elif isinstance(effect, Remember):
            with self._writing(Device.OWN_WORDS):
                remember_word(self._words_folder, effect.word)

    @contextmanager
    def _writing(self, device: Device) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if device not in self._failing:
                log.warning("%s: %s", FAILURES[device], error)
                self._tell(device, working=False)
        else:
            if device in self._failing:
                self._tell(device, working=True)

    def _mended(self, account: str) -> None:
        log.warning("%s", account)
        self._tell(Device.SAVED_GAMES, working=False)
        self._tell(Device.SAVED_GAMES, working=True)  # it is news, and no lasting fault

    def _tell(self, device: Device, *, working: bool) -> None:
        self._failing = self._failing - {device} if working else self._failing | {device}
        self._post(DeviceChanged(time.monotonic(), device, working))
