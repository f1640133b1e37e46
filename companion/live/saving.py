"""Carries out the host's saves. A disk that fails earns a warning, and is tried again while play goes on."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.family.store import Store
from companion.messages.effects import Effect, Reassign, Remember, Save
from companion.messages.inputs import Device, DeviceChanged, Input
from companion.messages.records import Record
from companion.settings.family import remember_word
from companion.support.errors import UserError

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
FAILURES = {Device.STORAGE: "games are not being saved", Device.OWN_WORDS: "a word could not be kept"}


class Saver:
    def __init__(self, games_folder: Path, words_folder: Path, post: Callable[[Input], None]) -> None:
        self._store = Store(games_folder, self._mended)
        self._words_folder = words_folder
        self._post = post
        self._failing: set[Device] = set()
        self._owed: list[dict[str, Record] | Reassign] = []  # records are by id, in the order of saving
        self._owed_words: list[str] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._keep_trying, daemon=True).start()

    def records(self) -> Iterator[Record]:
        with self._writing(Device.STORAGE):
            try:
                records = self._store.open()
            except UserError:  # on a full disk it cannot be mended or migrated, but it can still be read
                yield from self._store.records()
                raise
            yield from records

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Save):
            with self._lock:
                self._owe(effect.records)
                self._write_what_is_owed()
        elif isinstance(effect, Reassign):
            with self._lock:
                self._owed.append(effect)
                self._write_what_is_owed()
        elif isinstance(effect, Remember):
            with self._lock:
                self._owed_words.append(effect.word)
                self._write_what_is_owed()

    @contextmanager
    def changing_the_family(self) -> Iterator[None]:
        """Nothing is written meanwhile, and what was still owed belongs to the family that has gone."""
        with self._lock:
            yield
            self._owed.clear()
            self._owed_words.clear()

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._write_what_is_owed()

    def _owe(self, records: Iterable[Record]) -> None:
        """Only a record's latest version waits for the disk."""
        batch = self._owed[-1] if self._owed else None
        if not isinstance(batch, dict):
            self._owed.append(batch := {})
        for record in records:
            batch.pop(record.id, None)
            batch[record.id] = record

    def _keep_trying(self) -> None:
        while not self._closed.wait(RETRY_SECONDS):
            with self._lock:
                self._write_what_is_owed()

    def _write_what_is_owed(self) -> None:
        if self._owed:
            with self._writing(Device.STORAGE):
                while self._owed:
                    if isinstance(first := self._owed[0], Reassign):
                        self._store.reassign(first.old, first.new)
                    else:
                        self._store.save(first.values())
                    del self._owed[0]
        if self._owed_words:
            with self._writing(Device.OWN_WORDS):
                while self._owed_words:
                    remember_word(self._words_folder, self._owed_words[0])
                    del self._owed_words[0]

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
