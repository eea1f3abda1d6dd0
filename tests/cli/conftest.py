import shlex
import sys

import pytest

from assistant.cli.main import main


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
