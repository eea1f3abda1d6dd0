"""What this server holds for everyone connected: the open campaign, and who a link makes a visitor."""

import hmac
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import streamlit as st

from assistant.campaign import library
from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import Seat
from assistant.errors import AdjudicatorError, RuleError


@dataclass
class Host:
    opens_browser: bool = True
    lan_address: str | None = None
    """Where phones reach this machine, when they may."""
    _campaign: Campaign | None = None
    _opening: threading.RLock = field(default_factory=threading.RLock)

    @property
    def campaign(self) -> Campaign:
        with self._opening:
            return self._campaign or self.open(library.last_opened())

    def open(self, campaign: Campaign) -> Campaign:
        campaign.store.check()
        library.remember(campaign)
        self._campaign = campaign
        threading.Thread(target=_warm_up, args=[campaign], daemon=True).start()
        return campaign

    @cached_property
    def gm_key(self) -> str:
        return library.gm_key()

    def is_gm(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.gm_key.encode())

    def seat(self, token: str) -> Seat | None:
        try:
            return Seat(self.campaign, token) if token else None
        except RuleError:
            return None

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, so the name keeps two servers apart."""
        return f"adjudicator-{st.get_option('server.port')}"

    def link(self, token: str, for_a_phone: bool = False) -> str:
        listening = st.get_option("server.address") or "0.0.0.0"
        address = (for_a_phone and self.lan_address) or ("127.0.0.1" if listening == "0.0.0.0" else listening)
        return f"http://{address}:{st.get_option('server.port')}/join/{token}"


def _warm_up(campaign: Campaign) -> None:
    """Loads the model while the browser starts, so that the first suggestion is as quick as the rest."""
    with suppress(AdjudicatorError):
        campaign.suggest("light")


HOST = Host()
