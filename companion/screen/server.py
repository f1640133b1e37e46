"""Serves the screen from a thread of its own, so that no phone can make the game wait."""

import asyncio
import os
import threading
from collections.abc import Callable
from typing import TextIO

from aiohttp import web

from companion.english.common import invitation
from companion.errors import UserError
from companion.journal.tally import Tally
from companion.messages.effects import Ballot, Effect, Say, Show
from companion.messages.events import Event
from companion.messages.inputs import Input
from companion.screen.address import Address
from companion.screen.door import Door
from companion.screen.hub import Hub
from companion.screen.routes import Routes, qr_code


class Screen:
    def __init__(self, address: Address, tally: Tally, post: Callable[[Input], None]) -> None:
        self.address, self.door, self._hub = address, Door(locked=not address.is_loopback), Hub(post)
        self._loop = asyncio.new_event_loop()
        application = Routes(address, self.door, self._hub, tally).application()
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        try:
            self._loop.run_until_complete(self._listen())
        except OSError as error:
            self._shut_down()
            reason = os.strerror(error.errno or 0)
            raise UserError(f"the screen cannot use port {address.port} of {address.host}: {reason}") from error
        self._thread = threading.Thread(target=self._loop.run_forever, name="screen", daemon=True)
        self._thread.start()

    @property
    def invitation(self) -> str:
        return self.door.code and invitation(self.address.name, self.address.port, self.door.code)

    def introduce(self, terminal: TextIO) -> None:
        print(f"Table screen: {self.address.url}", self.door.code and f"code {self.door.code}", file=terminal)
        if self.door.code:
            qr_code(self.address, self.door).terminal(terminal, compact=True, border=2)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Show | Say | Ballot | Event):
            self._loop.call_soon_threadsafe(self._hub.apply, effect)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._shut_down()

    async def _listen(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, self.address.host, self.address.port).start()

    def _shut_down(self) -> None:
        self._loop.run_until_complete(self._runner.cleanup())
        self._loop.close()
