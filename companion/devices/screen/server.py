"""Serves the screen from a thread of its own, so that no phone can make the game wait."""

import asyncio
import contextlib
import errno
import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from aiohttp import web

from companion.devices.screen.access import AccessControl
from companion.devices.screen.address import Address, listen, local_name
from companion.devices.screen.hub import Hub
from companion.devices.screen.owner import Controls
from companion.devices.screen.routes import Routes, qr_code
from companion.english.box import invitation
from companion.family.tally import Tally
from companion.messages.effects import Ballot, Effect, Hush, Say, Show
from companion.messages.events import Event
from companion.messages.inputs import Input, Screens, ScreensChanged
from companion.support.errors import UserError

LOOK_EVERY = 5.0  # seconds; at power-on, the network may come up after the box

log = logging.getLogger(__name__)


class Screen:
    def __init__(
        self,
        address: Address,
        tally: Tally,
        post: Callable[[Input], None],
        listen: Callable[[Address], socket.socket] = listen,
        key_file: Path | None = None,
        controls: Controls | None = None,
    ) -> None:
        self.address = address
        self.access = AccessControl(locked=not address.is_loopback, key_file=key_file)
        self._hub = Hub(post)
        self._post, self._listen, self._stopping = post, listen, asyncio.Event()
        self._listener: socket.socket | None = None
        try:
            self._listener = listen(address)
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:
                reason = os.strerror(error.errno) if error.errno else error
                raise UserError(f"the screen cannot use port {address.port} of {address.host}: {reason}") from error
            log.warning("The screen is waiting for this machine to have the address %s.", address.host)
        self._loop = asyncio.new_event_loop()
        self._loop.call_soon(self._follow_the_address, self.status)
        application = Routes(address, lambda: self.url, self.access, self._hub, tally).application(controls)
        self._thread = threading.Thread(target=self._run, args=[application], name="screen", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        name, *_ = self.address.names(self._listener) or [local_name()]
        return f"http://{name}:{self.address.port}/"

    @property
    def status(self) -> Screens:
        names, code = self.address.names(self._listener), self.access.code
        spoken = invitation(names, self.address.port, code) if names and code else ""
        return Screens(self.url, is_shared=bool(code), invitation=spoken, has_phones=self.access.has_phones)

    def introduce(self, terminal: TextIO) -> None:
        print(f"Table screen: {self.url}", self.access.code and f"code {self.access.code}", file=terminal)
        if self.access.code:
            qr_code(self.url, self.access).terminal(terminal, compact=True, border=2)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Show | Say | Hush | Ballot | Event):
            self._loop.call_soon_threadsafe(self._hub.apply, effect)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _follow_the_address(self, last: Screens) -> None:
        status = self.status
        if status != last and not self._stopping.is_set():
            self._post(ScreensChanged(time.monotonic(), status))
        self._loop.call_later(LOOK_EVERY, self._follow_the_address, status)

    def _run(self, application: web.Application) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:  # at its end, it cancels the open pages
            runner.run(self._serve(application))

    async def _serve(self, application: web.Application) -> None:
        runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True, auto_decompress=False
        )
        await runner.setup()
        while self._listener is None and not self._stopping.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), LOOK_EVERY)
            with contextlib.suppress(OSError):
                self._listener = self._listen(self.address)
        if self._listener is not None:
            await web.SockSite(runner, self._listener).start()
        await self._stopping.wait()
        await runner.cleanup()
