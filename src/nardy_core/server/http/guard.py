"""Who may ask. Any page that the operator's browser opens can send requests to loopback, so that is guarded too."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from nardy_core import NardyError
from nardy_core._language import refusal
from nardy_core.errors import excerpt
from nardy_core.server.http.replies import language_of, refused
from nardy_core.server.page import PATHS


@dataclass(frozen=True, slots=True)
class Access:
    token: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()
    """The names under which the server may be asked, beside `localhost` and its addresses."""
    origins: tuple[str, ...] = ()
    is_on_loopback: bool = True

    def require_place(self, connection: HTTPConnection) -> None:
        host, origin = connection.headers.get("host", "").lower(), connection.headers.get("origin")
        if not self._is_ours(host.removeprefix("[").partition("]" if host.startswith("[") else ":")[0]):
            raise NardyError(refusal("foreign_host", "the server was not given the name {host}", host=excerpt(host)))
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", *self.origins):
            raise NardyError(refusal("foreign_origin", "pages of {origin} have no access", origin=excerpt(origin)))

    def _is_ours(self, name: str) -> bool:
        """A stranger can point a name of his at us, but not an address."""
        try:
            return ip_address(name).is_loopback or not self.is_on_loopback or name in self.hosts
        except ValueError:
            return name in ("localhost", *self.hosts)

    def require_token(self, connection: HTTPConnection) -> None:
        """The page's own files need none, since a browser cannot send one for them."""
        if self.token is None or connection.scope["path"] in PATHS:
            return
        scheme, _, given = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.strip().encode(), self.token.encode()):
            raise NardyError(refusal("token_needed", "this server needs its token"))


def guarded(app: ASGIApp, require: Callable[[HTTPConnection], None]) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        connection, answering = HTTPConnection(scope), app
        try:
            require(connection)
        except NardyError as error:
            answering = refused(error, language_of(connection))
        await answering(scope, receive, send)

    return guard
