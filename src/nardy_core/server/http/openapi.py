"""The OpenAPI document, from the types that the routes read and write."""

from typing import Any, TypedDict

import msgspec

from nardy_core import __version__
from nardy_core.server.http.replies import JSON, Error
from nardy_core.server.http.routes import HEALTH, ROUTES


class Health(TypedDict):
    version: str


def document(*, needs_token: bool) -> dict[str, Any]:
    kinds = [Error, Health, *(kind for route in ROUTES.values() for kind in (route.request, route.answer))]
    references, schemas = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    content = {kind: {"content": {JSON: {"schema": schema}}} for kind, schema in zip(kinds, references, strict=True)}

    def operation(path: str, summary: str | None, answer: type) -> dict[str, Any]:
        responses = {
            "200": {"description": "The answer.", **content[answer]},
            "4XX": {"description": "The request is refused.", **content[Error]},
            "503": {"description": "The server is busy, or is stopping.", **content[Error]},
        }
        return {"operationId": path.rpartition("/")[2], "summary": summary, "responses": responses}

    paths = {
        path: {"post": operation(path, run.__doc__, answer) | {"requestBody": {"required": True, **content[request]}}}
        for path, (request, answer, run) in ROUTES.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "nardy_core", "version": __version__},
        "paths": paths | {HEALTH: {"get": operation(HEALTH, "That the server is up", Health)}},
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}] if needs_token else [],
    }
