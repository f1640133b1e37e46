"""Carries out the host's saves. A disk that fails earns a warning, and play goes on."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from companion.errors import UserError
from companion.host.effects import Effect, Json, Remember, Save
from companion.host.inputs import Device, DeviceChanged, Input
from companion.journal import DamageError, Journal, StorageError
from companion.settings.family import remember_word

log = logging.getLogger(__name__)


class Saver:
    def __init__(self, journal: Journal, words_folder: Path, post: Callable[[Input], None]) -> None:
        self._journal, self._words_folder, self._post = journal, words_folder, post
        self._is_working = True

    def last_game(self) -> Json | None:
        try:
            return self._journal.last_game()
        except DamageError as error:
            log.warning("%s", error)
            self._post(DeviceChanged(time.monotonic(), Device.SAVED_GAMES, working=False))
        except StorageError as error:
            self._note(error)
        return None

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Save):
            try:
                self._journal.save(effect.record, is_new=effect.is_new)
            except StorageError as error:
                self._note(error)
            else:
                self._note(None)
        elif isinstance(effect, Remember):
            try:
                remember_word(self._words_folder, effect.word)
            except UserError as error:
                log.warning("%s", error)
                self._post(DeviceChanged(time.monotonic(), Device.OWN_WORDS, working=False))

    def _note(self, error: StorageError | None) -> None:
        if self._is_working != (error is None):
            self._is_working = error is None
            if error is not None:
                log.warning("games are not being saved: %s", error)
            self._post(DeviceChanged(time.monotonic(), Device.STORAGE, working=self._is_working))
