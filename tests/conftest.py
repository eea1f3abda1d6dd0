import shlex
import subprocess
import sys

import pytest
from hypothesis import settings

from assistant import Campaign
from assistant.cli.main import main
from assistant.storage.data_folder import HOME_VARIABLE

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


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs a command line in this process, in a scratch folder. Returns its output or, if it `fails`, its message."""
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False):
        monkeypatch.setattr(sys, "argv", ["adjudicate", *shlex.split(line)])
        with pytest.raises(SystemExit) as stopped:
            main()
        assert bool(stopped.value.code) is fails, stopped.value.code
        out, error = capsys.readouterr()
        return f"{stopped.value.code}{error}" if fails else out

    return run
