"""The ASGI application: it reads a request within its limits, and has its route answer while the client waits."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import TypeVar

import msgspec
from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from nardy_core import NardyError, __version__
from nardy_core._language import LANGUAGES, refusal
from nardy_core.errors import excerpt
from nardy_core.server import asking, page
from nardy_core.server.http.guard import Access, guarded
from nardy_core.server.http.openapi import Health, document
from nardy_core.server.http.replies import language_of, refused, reply
from nardy_core.server.http.routes import HEALTH, ROUTES, Route, Service
from nardy_core.server.lanes import UnavailableError

MOST_BODY_BYTES = 2**20
BODY_SECONDS = 30
_LONGEST_CAUSE = 200  # It may quote the body.
_Request = TypeVar("_Request", bound=asking.Request)


class _Language(asking.Request, forbid_unknown_fields=False):
    """It is read first, so that what is wrong with the other fields can be said in it."""


def application(service: Service, access: Access) -> ASGIApp:
    routes = [
        *(routing.Route(path, partial(_answer, service, route), methods=["POST"]) for path, route in ROUTES.items()),
        routing.Route(HEALTH, _always(Health(version=__version__))),
        routing.Route("/openapi.json", _always(document(needs_token=access.token is not None))),
        *(routing.Route(path, partial(_page_file, service)) for path in page.PATHS),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _no_route})
    app.router.redirect_slashes = False
    inner = guarded(app, access.require_token)
    if access.origins:  # A browser sends no token when it asks whether it may send one.
        inner = CORSMiddleware(
            inner, access.origins, ["GET", "POST"], ["Authorization"], expose_headers=["Retry-After"]
        )
    return guarded(inner, access.require_place)


def _always(answer: object) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return reply(answer)

    return endpoint


async def _page_file(service: Service, request: Request) -> Response:
    asked = request.query_params.get("language")
    text, kind = page.file_at(
        request.scope["path"], asked if asked in LANGUAGES else language_of(request), service.host
    )
    return Response(text, headers=page.headers(), media_type=kind)


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    path, headers = excerpt(request.scope["path"]), error.headers or {}
    why = refusal("no_such_route", "there is no route {path}: /openapi.json lists them", path=path)
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        why = refusal("wrong_method", "{path} takes {methods}", path=path, methods=headers["Allow"])
    return refused(NardyError(why), language_of(request), headers)


async def _answer(service: Service, route: Route, request: Request) -> Response:
    language = language_of(request)
    try:
        body = await _body_of(request)
        language = _decoded(body, _Language).language or language
        return reply(await _while_wanted(route.run(service, _decoded(body, route.request), language), request))
    except asyncio.CancelledError:
        return refused(UnavailableError(refusal("stopping", "the server is stopping")), language)
    except NardyError as error:
        return refused(error, language)
    except ClientDisconnect:
        return Response(status_code=HTTPStatus.BAD_REQUEST)


async def _body_of(request: Request) -> bytearray:
    body = bytearray()
    _require_size(int(request.headers.get("content-length", 0)))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _require_size(len(body))
    except TimeoutError:
        raise NardyError(refusal("body_timeout", "a body must arrive within {most} s", most=BODY_SECONDS)) from None
    return body


def _require_size(size: int) -> None:
    if size > MOST_BODY_BYTES:
        raise NardyError(refusal("body_limit", "a body has at most {most} MiB", most=MOST_BODY_BYTES // 2**20))


def _decoded(body: bytearray, kind: type[_Request]) -> _Request:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except msgspec.ValidationError as error:
        why = refusal("bad_field", "the request does not fit its route: {cause}", cause=str(error)[:_LONGEST_CAUSE])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        why = refusal("not_json", "the body is not JSON in UTF-8: {cause}", cause=str(error)[:_LONGEST_CAUSE])
    raise NardyError(why)


async def _while_wanted(work: Awaitable[object], request: Request) -> object:
    """Once the body has been read, all that can come is the news that the client has gone."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        done, _ = await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if working not in done:
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
