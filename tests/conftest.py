import subprocess
import sys

import pytest
from hypothesis import settings

from assistant import Campaign
from assistant.campaign.library import HOME_VARIABLE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "home"))
    monkeypatch.delenv("ADJUDICATOR_CAMPAIGN", raising=False)
    return tmp_path / "home"


@pytest.fixture
def elshore(tmp_path):
    """The sample party: Ilue, Tam, Senna and Korr."""
    return Campaign.create(tmp_path / "elshore.db", "elshore", sample=True)


@pytest.fixture
def dyspedi(tmp_path):
    """The sample party of Ash, Vey, Mor and Pip, with a Raider and a Shaman."""
    return Campaign.create(tmp_path / "dyspedi.db", "dyspedi", sample=True)


@pytest.fixture
def adjudicate():
    """Runs the real command in a process of its own."""

    def run(*arguments, stdin=None, **options):
        call = [sys.executable, "-m", "assistant", *map(str, arguments)]
        return subprocess.run(call, input=stdin, capture_output=True, encoding="utf-8", check=False, **options)

    return run
