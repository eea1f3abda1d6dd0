"""Starts the server, and lets people in by their links."""

import ipaddress
import runpy
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import ifaddr
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import NO_SEAT_OF_ITS_OWN
from assistant.campaign.turning_away import NOT_OPEN
from assistant.errors import InputError
from assistant.resources import ROOT
from assistant.ui.host import HOST

_A_YEAR = 365 * 24 * 3600
_NOTICE = """<!doctype html><html lang="en"><title>Command Adjudicator</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.4 sans-serif; max-width: 30rem; margin: 3rem auto; padding: 1rem">
<p>{}</p><p><a href="/">Go to the table</a></p>"""


def _join(request: Request) -> Response:
    """Moves a link's secret into a cookie, which outlasts reloads and restarts and is not in the address bar."""
    token = request.path_params["token"]
    refusal = None if HOST.is_gm(token) or HOST.seat(token) else HOST.why_no_seat(token)
    headers = {"Cache-Control": "no-store"}
    if refusal == NO_SEAT_OF_ITS_OWN:
        return HTMLResponse(_NOTICE.format(refusal), status_code=410, headers=headers)
    response = RedirectResponse("/", status_code=303, headers=headers)
    # A dead link must not sign out whoever follows it. One whose campaign is not open is only waiting.
    if refusal in (None, NOT_OPEN):
        response.set_cookie(HOST.cookie, token, max_age=_A_YEAR, httponly=True, samesite="lax")
    return response


class SameOriginOnly:
    """Refuses another site's WebSocket, which would carry the GM's cookie if that site were on another local port.

    Streamlit allows such origins, and asks a web service for this machine's address in order to judge the rest.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Closes a WebSocket from another origin, and passes all else on."""
        headers = Headers(scope=scope) if scope["type"] == "websocket" else Headers()
        if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._app(scope, receive, send)


ROUTES = [Route("/join/{token}", _join)]
MIDDLEWARE = [Middleware(SameOriginOnly)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Prints and opens the GM's link as the server starts."""
    link = HOST.link(HOST.gm_key)
    print(f"The GM's link, which is yours alone: {link}", flush=True)
    if HOST.lan_address:
        print(f"Phones join at {HOST.lan_address}, by the links and QR codes on the Table page.", flush=True)
    if HOST.opens_browser:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    yield


def lan_address() -> str:
    """Returns this machine's address on its network. Home routers give out 192.168, so that comes first."""
    found = [
        ipaddress.IPv4Address(one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise InputError("This machine is on no network, so phones cannot reach it. Join one, or leave out --lan.")
    return min(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _flattened(options: dict[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def launch(campaign: Path | None, port: int | None, lan: bool, address: str | None, browser: bool) -> None:
    """Serves the table until the process is stopped."""
    if address and not lan:
        raise InputError("--address goes with --lan.")
    config = dict(_flattened(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))))
    if lan:
        HOST.lan_address = address or lan_address()
        config["server.address"] = address or "0.0.0.0"
    if port:
        config["server.port"] = port
    if campaign:
        HOST.open(Campaign(campaign))
    HOST.opens_browser = browser
    try:
        runpy.run_path(str(ROOT / "app.py"))["app"].run(config=config)
    except OSError as error:
        raise InputError(f"The table cannot be served at {config['server.address']}: {error.strerror}.") from error
