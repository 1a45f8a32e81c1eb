"""Answers and errors as JSON, and the language that they are in."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from operator import itemgetter
from typing import TypedDict

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response

from nardy_core import NardyError
from nardy_core._language import ENGLISH, LANGUAGES
from nardy_core._printable import IN_NAMES, printable
from nardy_core.server.lanes import UnavailableError

JSON = "application/json"
# For a refusal with any other code, the request was understood and cannot be done.
STATUS_OF_CODE = {
    "not_json": HTTPStatus.BAD_REQUEST,
    "token_needed": HTTPStatus.UNAUTHORIZED,
    "foreign_host": HTTPStatus.FORBIDDEN,
    "foreign_origin": HTTPStatus.FORBIDDEN,
    "no_such_route": HTTPStatus.NOT_FOUND,
    "wrong_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "body_timeout": HTTPStatus.REQUEST_TIMEOUT,
    "body_limit": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}
_WEIGHTED_LANGUAGE = re.compile(r"(?:^|,) *([a-z]+)[\w-]* *(?:; *q=([01](?:\.[0-9]*)?))?")
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}


class Error(TypedDict):
    """Test the `code`, which lasts between releases. The `message` is for people."""

    code: str
    message: str


def reply(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type=JSON)


def refused(error: NardyError, language: str, headers: Mapping[str, str] | None = None) -> Response:
    usual = HTTPStatus.SERVICE_UNAVAILABLE if isinstance(error, UnavailableError) else HTTPStatus.UNPROCESSABLE_ENTITY
    status = STATUS_OF_CODE.get(error.code, usual)
    content = msgspec.json.encode(Error(code=error.code, message=printable(error.message(language), IN_NAMES)))
    return Response(content, status, {**_HEADERS.get(status, {}), **(headers or {})}, JSON)


def language_of(connection: HTTPConnection) -> str:
    """The one that Accept-Language likes best, of those that we speak."""
    named = _WEIGHTED_LANGUAGE.findall(connection.headers.get("accept-language", "").lower())
    spoken = [(tag, float(weight or 1)) for tag, weight in named if tag in LANGUAGES]
    return max(spoken, key=itemgetter(1), default=(ENGLISH, 0))[0]
