"""What all the screen's routes share: who may ask, and how a request's body is read."""

import asyncio
import contextlib
import json
import re

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from companion.devices.screen.address import is_ours
from companion.english import common
from companion.messages import Json
from companion.support.errors import UserError

SLOWEST_PAGE = 10.0  # seconds
POLICY = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


async def json_body(request: web.Request) -> Json:
    # Another site's form cannot send this type, and its script would need a consent that we never give.
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    with contextlib.suppress(ValueError, RecursionError, TimeoutError, HttpProcessingError, web.RequestPayloadError):
        async with asyncio.timeout(SLOWEST_PAGE):  # the body may be shorter than its headers say
            body = json.loads(await request.read())
        json.dumps(body, ensure_ascii=False).encode()  # refuses half a character, which could not be printed or saved
        if isinstance(body, dict):
            return body
    raise UserError("send one JSON object")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_ours(name) or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text=common.WRONG_HOST)
    try:
        return await handler(request)
    except UserError as error:
        raise web.HTTPBadRequest(text=str(error)) from error


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    # Before Safari 15.4, 'self' does not cover a WebSocket to the same host.
    host = request.headers.get("Host", "")
    own_socket = f" ws://{host}" if re.fullmatch(r"[A-Za-z0-9.:-]+", host) else ""
    response.headers["Content-Security-Policy"] = f"{POLICY}; connect-src 'self'{own_socket}"
