"""Keeps other sites' pages from reading or driving the view."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64 * 1024

_LOOPBACK_NAMES = {"localhost", "127.0.0.1"}
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_POLICY)
            await send(message)

        await (_refusal(scope) or self._app)(scope, receive, send_with_policy)


def _refusal(scope: Scope) -> ASGIApp | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Any port will do, since a tunnel may change it; a rebound DNS name shows in the host alone.
    if host.partition(":")[0].lower() not in _LOOPBACK_NAMES:
        return PlainTextResponse("The view answers only as localhost or 127.0.0.1.", 403)
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (
        from_elsewhere and scope["path"] != "/"
    ):
        return PlainTextResponse("The view answers only its own page.", 403)
    if scope["method"] == "POST":
        if headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("The body must be application/json.", 415)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return PlainTextResponse(f"The body must state its length, at most {MAX_BODY_BYTES} bytes.", 413)
    return None
