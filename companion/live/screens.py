"""Starts and stops the screens' server, and remembers what the table asked for."""

import contextlib
import logging
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from companion.devices.screen.address import Address
from companion.family.tally import Tally
from companion.live.state import keep, recall
from companion.messages.effects import Effect, ForgetPhones, Show, SwitchScreens
from companion.messages.inputs import Input, Screens, ScreensChanged
from companion.settings.configuration import Configuration
from companion.support.errors import UserError, blaming

if TYPE_CHECKING:
    from companion.devices.screen.owner import Controls
    from companion.devices.screen.server import Screen

log = logging.getLogger(__name__)

SETTING = "screen.address"
CHOICE_FILE, KEY_FILE = "screens.json", "phones.key"
EVERY_NETWORK, USUAL_PORT, PORTS_TRIED = "0.0.0.0", 8080, 10


class ScreenSwitch:
    def __init__(
        self,
        configuration: Configuration,
        folder: Path,
        post: Callable[[Input], None],
        listen: Callable[[Address], socket.socket],
        *,
        has_terminal: bool,
    ) -> None:
        self.controls: Controls | None = None  # for the settings page
        self._configuration, self._folder, self._post, self._listen = configuration, folder, post, listen
        self._has_terminal = has_terminal
        self._screen: Screen | None = None
        self._key_file: Path | None = folder / KEY_FILE
        self._latest: Show | None = None

    @property
    def address(self) -> Address | None:
        return self._screen.address if self._screen else None

    @property
    def status(self) -> Screens:
        return self._screen.status if self._screen else Screens()

    def start(self) -> None:
        """A flag outranks what the table asked for, and that outranks the file until the file is edited."""
        asked = recall(self._folder / CHOICE_FILE)
        request_holds = asked.get("setting") == self._in_the_file
        if not request_holds and not self._configuration.mistakes:  # a slip in the file only looks like an edit
            self._forget_the_request()
        if not request_holds or SETTING in self._configuration.flags:
            self._serve(self._configuration.current.screen)
        elif asked.get("screens") == "on":
            self._share()

    def apply(self, effect: Effect) -> None:
        match effect:
            case Show():
                self._latest = effect
            case SwitchScreens(on):
                self._switch(on=on)
            case ForgetPhones():
                self._forget_phones()
        if self._screen:
            self._screen.apply(effect)

    def check(self, address: Address | None) -> None:
        """Raise a UserError if the screens could not move there."""
        if address:
            is_ours = self.address and self.address.port == address.port
            with blaming(address):
                self._listen(Address(address.host, 0) if is_ours else address).close()

    def follow_the_setting(self) -> None:
        self._forget_the_request()
        if self._configuration.current.screen != self.address:
            self._tell(has_failed=not self._succeeds(lambda: self._serve(self._configuration.current.screen)))

    def close(self) -> None:
        screen, self._screen = self._screen, None
        if screen:
            screen.close()

    @property
    def _in_the_file(self) -> str:
        return str(self._configuration.in_the_file.screen or "off")

    def _switch(self, *, on: bool) -> None:
        if not self._succeeds(self._share if on else self.close):
            self._tell(has_failed=True)
            return
        asked = {"screens": "on" if on else "off", "setting": self._in_the_file}
        self._tell(is_saved=keep(self._folder / CHOICE_FILE, asked))

    def _forget_the_request(self) -> None:
        with contextlib.suppress(OSError):
            (self._folder / CHOICE_FILE).unlink(missing_ok=True)

    def _forget_phones(self) -> None:
        """The server starts afresh, with a new key and a new code."""
        address = self.address
        self.close()
        try:
            (self._folder / KEY_FILE).unlink(missing_ok=True)
            self._key_file = self._folder / KEY_FILE
        except OSError as error:
            log.warning("the phones are forgotten only until the next start: %s", error)
            self._key_file = None
        self._tell(has_failed=not self._succeeds(lambda: self._serve(address)), is_saved=self._key_file is not None)

    def _share(self) -> None:
        """At the address in the settings if phones can reach that, or else on the first free port."""
        wanted = self._configuration.current.screen
        if wanted and not wanted.is_loopback:
            self._serve(wanted)
            return
        first = wanted.port if wanted else USUAL_PORT
        *others, last = range(first, min(first + PORTS_TRIED, 1 << 16))
        for port in others:
            with contextlib.suppress(UserError):
                self._serve(Address(EVERY_NETWORK, port))
                return
        self._serve(Address(EVERY_NETWORK, last))

    def _serve(self, address: Address | None) -> None:
        self.close()
        if address is None:
            return
        from companion.devices.screen.server import Screen  # most boxes need not pay for a web server

        self._screen = Screen(address, Tally(self._folder), self._post, self._listen, self._key_file, self.controls)
        if self._latest:
            self._screen.apply(self._latest)
        if self._has_terminal:
            self._screen.introduce(sys.stderr)

    def _succeeds(self, step: Callable[[], None]) -> bool:
        try:
            step()
        except UserError as error:
            log.warning("%s", error)
            return False
        return True

    def _tell(self, *, has_failed: bool = False, is_saved: bool = True) -> None:
        self._post(ScreensChanged(time.monotonic(), self.status, has_failed, is_saved))
