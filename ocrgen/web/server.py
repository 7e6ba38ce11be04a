"""The web server: it listens on loopback and answers only its own page."""

import os
import re
import socket
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

import orjson
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from ocrgen.core.errors import OcrgenError
from ocrgen.core.settings import validate
from ocrgen.web.showing import SampleSource, neighbours, shown

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, for the sake of SSH tunnels
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _json(content: Mapping[str, Any], status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


def _is_own(request: Request) -> bool:
    headers, host = request.headers, request.headers.get("host", "")
    follows_a_link = request.url.path == "/" and headers.get("sec-fetch-dest") == "document"
    return (
        _LOOPBACK.fullmatch(host) is not None
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and (headers.get("sec-fetch-site", "none") in ("none", "same-origin") or follows_a_link)
    )


def build_app(source: SampleSource) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        refusal = {"error": "this server answers only its own page; open the address that it printed"}
        response = await answer(request) if _is_own(request) else _json(refusal, 403)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(RequestValidationError)
    def bad_index(*_: object) -> Response:
        return _json({"error": "the address: a sample's index is a whole number"}, 400)

    def answered(request: Request, work: Callable[[Any], Mapping[str, Any]]) -> Response:
        try:
            query = validate(source.Query, dict(request.query_params), "the address")
        except OcrgenError as error:
            return _json({"error": str(error)}, 400)
        try:
            return _json(work(query))
        except (OcrgenError, OSError) as error:  # the request was sound, and the page shows the fault
            return _json({"error": str(error)})

    @app.get("/api/about")
    def about() -> Response:
        return _json(source.about())

    @app.get("/api/view")
    def view(request: Request) -> Response:
        return answered(request, source.view)

    @app.get("/api/blanks")
    def blanks(request: Request) -> Response:
        return answered(request, lambda _: source.blanks())

    @app.get("/api/samples/{index}")
    def sample(request: Request, index: int) -> Response:
        return answered(request, lambda query: shown(source.members(query, index)))

    @app.get("/api/neighbours/{index}")
    def beside(request: Request, index: int) -> Response:
        return answered(request, lambda query: neighbours(source.indices(query), index))

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def listen(port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise OcrgenError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits for a late ACK
    return listener


def server_for(source: SampleSource) -> uvicorn.Server:
    config = uvicorn.Config(build_app(source), log_level="warning", ws="none", lifespan="off")
    return uvicorn.Server(config)
