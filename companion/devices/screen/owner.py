"""The routes of the settings page. A phone may use them for a while after a press on the box's own button."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from aiohttp import web

from companion.devices.screen.requests import json_body
from companion.english import settings as lines
from companion.messages import Json
from companion.messages.effects import PressOutcome
from companion.messages.inputs import Purpose
from companion.support.errors import UserError
from companion.validation.textfiles import LARGEST

UNLOCKED_FOR = 30 * 60.0  # seconds
LARGEST_BACKUP = 32_000_000  # bytes
SLOWEST_UPLOAD = 300.0  # seconds

Result = TypeVar("Result")


class Controls(Protocol):
    """What the owner can do. What cannot be done raises a UserError that says why."""

    def in_turn(self, job: Callable[..., Result], *arguments: Any) -> "Future[Result]":
        """Runs one of the methods below on a thread apart, after those that were asked for before it."""

    def overview(self) -> Json: ...
    def change(self, key: str, text: str | None) -> Json: ...
    def respell(self, name: str, spelling: str) -> None: ...
    def read_list(self, name: str) -> Json: ...
    def preview_list(self, name: str, text: str) -> Json: ...
    def save_list(self, name: str, text: str, version: str) -> Json: ...
    def back_up(self, earlier: str) -> bytes: ...
    def restore(self, backup: bytes) -> Json: ...

    # These return at once.
    def ask_for_a_press(self, purpose: Purpose) -> "Future[PressOutcome]": ...
    def parts(self) -> Json: ...
    def level(self) -> float: ...
    def say_a_sample(self, name: str) -> None: ...
    def buzz(self) -> None: ...


class OwnerRoutes:
    def __init__(self, controls: Controls, require_ticket: Callable[[web.Request], str]) -> None:
        self._controls, self._require_ticket = controls, require_ticket
        self._unlocked_until: dict[str, float] = {}  # by phone

    def routes(self) -> list[web.RouteDef]:
        locked = [
            web.post("/owner/lock", self._lock),
            web.get("/owner/overview", self._overview),
            web.post("/owner/setting", self._setting),
            web.post("/owner/name", self._name),
            web.post("/owner/sample", self._sample),
            web.get("/owner/lists/{name}", self._read_list),
            web.post("/owner/lists/{name}", self._save_list),
            web.post("/owner/lists/{name}/preview", self._preview_list),
            web.get("/owner/parts", self._parts),
            web.get("/owner/level", self._level),
            web.post("/owner/buzzer", self._buzzer),
            web.post("/owner/button", self._button),
            web.get("/owner/backup", self._backup),
            web.post("/owner/restore", self._restore),
        ]
        return [web.post("/owner/unlock", self._unlock), *map(self._for_the_owner_only, locked)]

    def _for_the_owner_only(self, route: web.RouteDef) -> web.RouteDef:
        async def handle(request: web.Request) -> Any:
            if self._unlocked_until.get(self._require_ticket(request), 0) < time.monotonic():
                raise web.HTTPForbidden(text=lines.LOCKED)
            return await route.handler(request)

        return web.route(route.method, route.path, handle)

    async def _in_turn(self, job: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.wrap_future(self._controls.in_turn(job, *arguments))

    async def _require_a_press(self, request: web.Request, purpose: Purpose) -> None:
        await json_body(request)
        outcome = await asyncio.wrap_future(self._controls.ask_for_a_press(purpose))
        if outcome is PressOutcome.BUSY:
            raise web.HTTPConflict(text=lines.BUTTON_BUSY)
        if outcome is PressOutcome.NOT_PRESSED:
            raise web.HTTPConflict(text=lines.NOT_PRESSED[purpose])

    async def _unlock(self, request: web.Request) -> web.Response:
        phone = self._require_ticket(request)
        await self._require_a_press(request, Purpose.UNLOCK)
        self._unlocked_until[phone] = time.monotonic() + UNLOCKED_FOR
        return web.json_response({})

    async def _lock(self, request: web.Request) -> web.Response:
        await json_body(request)
        self._unlocked_until.pop(self._require_ticket(request), None)
        return web.json_response({})

    async def _overview(self, request: web.Request) -> web.Response:
        return web.json_response(await self._in_turn(self._controls.overview))

    async def _setting(self, request: web.Request) -> web.Response:
        body = await json_body(request)
        text = None if body.get("value", "") is None else _text(body, "value")
        return web.json_response(await self._in_turn(self._controls.change, _text(body, "key"), text))

    async def _name(self, request: web.Request) -> web.Response:
        body = await json_body(request)
        await self._in_turn(self._controls.respell, _text(body, "name"), _text(body, "spelling"))
        return await self._overview(request)

    async def _sample(self, request: web.Request) -> web.Response:
        self._controls.say_a_sample(_text(await json_body(request), "name"))
        return web.json_response({})

    async def _read_list(self, request: web.Request) -> web.Response:
        return web.json_response(await self._in_turn(self._controls.read_list, request.match_info["name"]))

    async def _preview_list(self, request: web.Request) -> web.Response:
        name, body = request.match_info["name"], await _list_body(request)
        return web.json_response(await self._in_turn(self._controls.preview_list, name, _text(body, "text")))

    async def _save_list(self, request: web.Request) -> web.Response:
        name, body = request.match_info["name"], await _list_body(request)
        text, version = _text(body, "text"), _text(body, "version")
        return web.json_response(await self._in_turn(self._controls.save_list, name, text, version))

    async def _parts(self, request: web.Request) -> web.Response:
        return web.json_response(self._controls.parts())

    async def _level(self, request: web.Request) -> web.Response:
        return web.json_response({"decibels": self._controls.level()})

    async def _buzzer(self, request: web.Request) -> web.Response:
        await json_body(request)
        self._controls.buzz()
        return web.json_response({})

    async def _button(self, request: web.Request) -> web.Response:
        await self._require_a_press(request, Purpose.TEST)
        return web.json_response({})

    async def _backup(self, request: web.Request) -> web.Response:
        earlier = request.query.get("earlier", "")
        backup = await self._in_turn(self._controls.back_up, earlier)
        name = earlier or time.strftime("companion-%Y-%m-%d.zip")
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=backup, content_type="application/zip", headers=headers)

    async def _restore(self, request: web.Request) -> web.Response:
        if request.content_type != "application/zip":  # which another site's form cannot send
            raise web.HTTPUnsupportedMediaType(text="Send application/zip.")
        if request.content_length is None:
            raise web.HTTPLengthRequired
        if request.content_length > LARGEST_BACKUP:
            raise UserError(lines.too_large(LARGEST_BACKUP))
        try:
            async with asyncio.timeout(SLOWEST_UPLOAD):
                backup = await request.content.read()
        except (TimeoutError, web.RequestPayloadError) as error:
            raise UserError(lines.UPLOAD_CUT_SHORT) from error
        return web.json_response(await self._in_turn(self._controls.restore, backup))


async def _list_body(request: web.Request) -> Json:
    most = 2 * LARGEST  # JSON takes two bytes for a line's end
    if (request.content_length or 0) > most:
        raise UserError(lines.too_large(LARGEST))
    return await json_body(request.clone(client_max_size=most))


def _text(body: Json, key: str) -> str:
    if not isinstance(text := body.get(key), str):
        raise UserError(f"{key} must be text")
    return text
