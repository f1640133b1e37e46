"""The screen's HTTP interface. docs/screen.md lists the routes."""

import asyncio
import contextlib
import io
import time
from collections.abc import Callable, Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from mimetypes import guess_type

import segno
from aiohttp import web

from companion.devices.screen.access import WINDOW, AccessControl
from companion.devices.screen.address import Address
from companion.devices.screen.hub import Hub
from companion.devices.screen.owner import Controls, OwnerRoutes
from companion.devices.screen.requests import SLOWEST_PAGE, add_headers, guard, json_body
from companion.english import common
from companion.family.tally import Tally

MOST_PAGES, LARGEST_REQUEST = 64, 4096
KEEP_ALIVE = 5.0  # seconds
TICKET_LASTS = 400 * 86_400  # seconds from the last visit; no browser allows more
PAGES = {"": "phone.html", "index.html": "phone.html", "tv": "tv.html", "settings": "settings.html"}
ART, KEEP_ART = (".svg", ".woff2"), "max-age=3600"  # or a picture would blink each time that it is drawn


class Routes:
    def __init__(self, address: Address, url: Callable[[], str], access: AccessControl, hub: Hub, tally: Tally) -> None:
        self._own_url = url
        self._address, self._access, self._hub, self._tally = address, access, hub, tally
        # A joined phone must follow the box to another port. Two copies on one machine must not share a ticket.
        self._cookie = "ticket" if access.code else f"ticket-{address.port}"
        folders = files("companion.devices.screen") / "static", files("companion.english") / "page"
        self._files = {name: file for folder in folders for name, file in _files_in(folder)}

    def application(self, controls: Controls | None) -> web.Application:
        application = web.Application(middlewares=[guard], client_max_size=LARGEST_REQUEST)
        application.on_response_prepare.append(add_headers)
        application.add_routes([
            web.post("/join", self._join),
            web.get("/join", self._invitation),
            web.get("/join.svg", self._qr_code),
            web.get("/events", self._events),
            web.post("/do", self._do),
            web.get("/records", self._records),
            *(OwnerRoutes(controls, self._require_ticket).routes() if controls else ()),
            web.get("/{name:.*}", self._file),
        ])  # fmt: skip
        return application

    def _require_ticket(self, request: web.Request) -> str:
        ticket = request.cookies.get(self._cookie, "")
        if not self._access.is_valid(ticket):
            raise web.HTTPUnauthorized(text=common.ENTER_THE_CODE)
        return ticket

    def _url(self, request: web.Request) -> str:
        """Return the address to give the next phone: the one that this request came to, unless that is local."""
        reached = Address(request.get_extra_info("sockname", ["::1"])[0], self._address.port)
        return self._own_url() if reached.is_loopback or ":" in reached.host else f"http://{reached}/"

    async def _file(self, request: web.Request) -> web.Response:
        name = PAGES.get(request.match_info["name"], request.match_info["name"])
        if name not in self._files:
            raise web.HTTPNotFound
        response = web.Response(body=self._files[name], content_type=guess_type(name)[0], charset="utf-8")
        if name.endswith(ART):
            response.headers["Cache-Control"] = KEEP_ART
        return response

    async def _join(self, request: web.Request) -> web.Response:
        guess = str((await json_body(request)).get("code", ""))
        ticket = request.cookies.get(self._cookie, "")
        if not self._access.is_valid(ticket):  # or else the phone keeps it, and so its one vote
            ticket = self._new_ticket(guess, request.remote or "")
        response = web.Response(status=204)
        response.set_cookie(self._cookie, ticket, httponly=True, samesite="Strict", max_age=TICKET_LASTS)
        return response

    def _new_ticket(self, guess: str, guesser: str) -> str:
        now = time.monotonic()
        if self._access.code and not guess:
            raise web.HTTPUnauthorized(text=common.ENTER_THE_CODE)
        if self._access.must_wait(guesser, now):
            raise web.HTTPTooManyRequests(text=common.TOO_MANY_TRIES, headers={"Retry-After": f"{WINDOW:g}"})
        if (ticket := self._access.admit(guess, guesser, now)) is None:
            raise web.HTTPUnauthorized(text=common.WRONG_CODE)
        return ticket

    async def _invitation(self, request: web.Request) -> web.Response:
        self._require_ticket(request)
        return web.json_response({"url": self._url(request), "code": self._access.code})

    async def _qr_code(self, request: web.Request) -> web.Response:
        self._require_ticket(request)
        picture = io.BytesIO()
        qr_code(self._url(request), self._access).save(picture, kind="svg", scale=6, light="#fff")
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _events(self, request: web.Request) -> web.WebSocketResponse:
        """Send a page its updates. A WebSocket does not use up one of a browser's six connections to a host."""
        phone = self._require_ticket(request)
        if len(self._hub.watchers) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=common.TOO_MANY_SCREENS)
        page = web.WebSocketResponse(compress=False, max_msg_size=LARGEST_REQUEST)
        voter = "" if "tv" in request.query else phone
        with self._hub.watching(voter) as changed:
            await page.prepare(request)
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(self._send_states(request, page, phone, changed))
                await page.receive()  # a page sends nothing, so this waits until it closes
                sending.cancel()
        return page

    async def _send_states(
        self, request: web.Request, page: web.WebSocketResponse, phone: str, changed: asyncio.Event
    ) -> None:
        with contextlib.suppress(ConnectionError, TimeoutError):
            while True:
                changed.clear()
                async with asyncio.timeout(SLOWEST_PAGE):
                    await page.send_str(self._hub.state(phone))
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(KEEP_ALIVE):
                        await changed.wait()
        if request.transport is not None:
            request.transport.abort()  # a page that has stopped reading would never take a polite ending

    async def _do(self, request: web.Request) -> web.Response:
        phone = self._require_ticket(request)
        self._hub.obey(await json_body(request), phone)
        return web.Response(status=204)

    async def _records(self, request: web.Request) -> web.Response:
        self._require_ticket(request)
        return web.json_response(await asyncio.to_thread(self._tally.records))


def qr_code(url: str, access: AccessControl) -> segno.QRCode:
    return segno.make_qr(f"{url}#{access.code}")


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for file in folder.iterdir():
        if file.is_dir():
            yield from _files_in(file, f"{prefix}{file.name}/")
        else:
            yield prefix + file.name, file.read_bytes()
