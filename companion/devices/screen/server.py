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

from companion.devices.screen.address import Address
from companion.devices.screen.door import Door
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
        self.address, self.door, self._hub = address, Door(locked=not address.is_loopback), Hub(post)
        self._loop = asyncio.new_event_loop()
        application = Routes(address, self.door, self._hub, tally).application()
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True, auto_decompress=False
        )
        self._retrying: asyncio.Task[None] | None = None
        self._thread = threading.Thread(target=self._loop.run_forever, name="screen", daemon=True)
        self._thread.start()
        try:
            asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        except OSError as error:
            self.close()
            reason = os.strerror(error.errno or 0)
            raise UserError(f"the screen cannot use port {address.port} of {address.host}: {reason}") from error
        self._loop.call_soon_threadsafe(self._follow_the_address, post, self.invitation)

    @property
    def invitation(self) -> str:
        return self.door.code and invitation(self.address.name, self.address.port, self.door.code)

    def introduce(self, terminal: TextIO) -> None:
        print(f"Table screen: {self.address.url}", self.door.code and f"code {self.door.code}", file=terminal)
        if self.door.code:
            qr_code(self.address.url, self.door).terminal(terminal, compact=True, border=2)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Show | Say | Hush | Ballot | Event):
            self._loop.call_soon_threadsafe(self._hub.apply, effect)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _follow_the_address(self, post: Callable[[Input], None], last: str) -> None:
        if (invitation := self.invitation) != last:
            post(Invited(time.monotonic(), invitation))
        self._loop.call_later(LOOK_EVERY, self._follow_the_address, post, invitation)

    async def _start(self) -> None:
        await self._runner.setup()
        try:
            await self._listen()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:
                raise
            log.warning("The screen is waiting for this machine to have the address %s.", self.address.host)
            self._retrying = asyncio.create_task(self._keep_trying())

    async def _keep_trying(self) -> None:
        while not self._runner.sites:
            await asyncio.sleep(LOOK_EVERY)
            with contextlib.suppress(OSError):
                await self._listen()

    async def _listen(self) -> None:
        family = socket.AF_INET6 if ":" in self.address.host else socket.AF_INET
        listener = socket.create_server((self.address.host, self.address.port), family=family)
        await web.SockSite(self._runner, listener).start()

    async def _stop(self) -> None:
        if self._retrying is not None:
            self._retrying.cancel()
        await self._runner.cleanup()
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}  # the pages that were still open
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
