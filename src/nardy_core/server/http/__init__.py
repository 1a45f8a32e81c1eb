"""The requests and answers over HTTP. Importing any module here needs the `serve` extra."""

from nardy_core._extras import needs_extra

with needs_extra("serve"):
    import starlette  # noqa: F401
    import uvicorn  # noqa: F401
