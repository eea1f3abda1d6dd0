import os
import sys
from urllib.parse import urlsplit

import pytest

from assistant.resources import ROOT
from tests.browser.driver import LAPTOP, Screen, Server

# Naming an installed `adjudicate` tests that installation, in place of the checkout.
INSTALLED = os.environ.get("ADJUDICATOR_COMMAND")
LAUNCHERS = {
    "adjudicate": (
        *([INSTALLED] if INSTALLED else [sys.executable, "-m", "assistant"]),
        "app",
        "--no-browser",
        "--port",
    )
}
if not INSTALLED and sys.platform != "win32":
    LAUNCHERS["streamlit run"] = (sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.port")


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_the_first_start_leads_the_gm_into_the_sample_and_asks_no_other_host(browser, monkeypatch, tmp_path, launcher):
    monkeypatch.setenv("BROWSER", "true")
    server = Server(command=LAUNCHERS[launcher], cwd=tmp_path)
    try:
        assert server.gm_link.startswith(f"{server.url}/join/")
        gm = Screen(browser, server.gm_link, LAPTOP)
        gm.suggest("I want to seal this door")
        for step in ("Confirm", "Commit", "Roll"):
            gm.tap(step)
        gm.sees("240 / 300")
        assert {urlsplit(url).netloc for url in gm.requests} == {f"127.0.0.1:{server.port}"}
        gm.context.close()
    finally:
        server.stop()
