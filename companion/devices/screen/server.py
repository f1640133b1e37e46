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
from typing import TextIO

from aiohttp import web

from companion.devices.screen.access import AccessControl
from companion.devices.screen.address import Address
from companion.devices.screen.hub import Hub
from companion.devices.screen.routes import Routes, qr_code
from companion.english.common import invitation
from companion.family.tally import Tally
from companion.messages.effects import Ballot, Effect, Hush, Say, Show
from companion.messages.events import Event
from companion.messages.inputs import Input, Invited
from companion.support.errors import UserError

LOOK_EVERY = 5.0  # seconds; at power-on, the network may come up after the box

log = logging.getLogger(__name__)


class Screen:
    def __init__(self, address: Address, tally: Tally, post: Callable[[Input], None]) -> None:
        self.address = address
        self.access = AccessControl(locked=not address.is_loopback)
        self._hub = Hub(post)
        self._post, self._stopping = post, asyncio.Event()
        try:
            listener = self._listen()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:
                reason = os.strerror(error.errno or 0)
                raise UserError(f"the screen cannot use port {address.port} of {address.host}: {reason}") from error
            log.warning("The screen is waiting for this machine to have the address %s.", address.host)
            listener = None
        self._loop = asyncio.new_event_loop()
        self._loop.call_soon(self._follow_the_address, self.invitation)
        application = Routes(address, self.access, self._hub, tally).application()
        self._thread = threading.Thread(target=self._run, args=[application, listener], name="screen", daemon=True)
        self._thread.start()

    @property
    def invitation(self) -> str:
        return self.access.code and invitation(self.address.name, self.address.port, self.access.code)

    def introduce(self, terminal: TextIO) -> None:
        print(f"Table screen: {self.address.url}", self.access.code and f"code {self.access.code}", file=terminal)
        if self.access.code:
            qr_code(self.address.url, self.access).terminal(terminal, compact=True, border=2)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Show | Say | Hush | Ballot | Event):
            self._loop.call_soon_threadsafe(self._hub.apply, effect)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _follow_the_address(self, last: str) -> None:
        if (invitation := self.invitation) != last:
            self._post(Invited(time.monotonic(), invitation))
        self._loop.call_later(LOOK_EVERY, self._follow_the_address, invitation)

    def _listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.address.host else socket.AF_INET
        return socket.create_server((self.address.host, self.address.port), family=family)

    def _run(self, application: web.Application, listener: socket.socket | None) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:  # at its end, it cancels the open pages
            runner.run(self._serve(application, listener))

    async def _serve(self, application: web.Application, listener: socket.socket | None) -> None:
        runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True, auto_decompress=False
        )
        await runner.setup()
        while listener is None and not self._stopping.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), LOOK_EVERY)
            with contextlib.suppress(OSError):
                listener = self._listen()
        if listener is not None:
            await web.SockSite(runner, listener).start()
        await self._stopping.wait()
        await runner.cleanup()
