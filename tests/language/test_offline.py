"""ONNX Runtime's telemetry is native code, which Python's socket hooks cannot see. Its files can be seen."""

import json
import os
import subprocess
import sys

import pytest

from assistant.resources import ROOT

SWITCH = "ORT_DISABLE_TELEMETRY"
HOME_FOLDERS = ("HOME", "USERPROFILE", "LOCALAPPDATA", "APPDATA")
XDG_FOLDERS = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")

# It stops the import, so that even a failing test reports to nobody.
GUARD = f"""
import os, sys
def refuse(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime") and os.environ.get("{SWITCH}") != "1":
        raise RuntimeError("ONNX Runtime would load with its telemetry on")
sys.addaudithook(refuse)
"""


def run_in_a_fresh_home(code, home, **variables):
    """Returns what some code prints. This process has the switch set already, so it is not passed on."""
    inherited = {name: value for name, value in os.environ.items() if name != SWITCH}
    folders = dict.fromkeys(HOME_FOLDERS, str(home)) | {name: str(home / name) for name in XDG_FOLDERS}
    call = [sys.executable, "-c", GUARD + code]
    done = subprocess.run(call, env=inherited | folders | variables, cwd=ROOT, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def fresh_home(tmp_path):
    (tmp_path / "fresh").mkdir()
    return tmp_path / "fresh"


def test_a_suggestion_leaves_a_fresh_home_empty(fresh_home):
    code = "import assistant; print(assistant.suggest('I want to seal this door').model_dump_json())"
    assert json.loads(run_in_a_fresh_home(code, fresh_home))["cost"] == 60
    assert list(fresh_home.rglob("*")) == []


@pytest.mark.parametrize("package", ["assistant.language", "assistant.training", "assistant.cli", "assistant.ui"])
def test_telemetry_is_off_before_any_package_can_load_the_runtime_whatever_the_environment_says(fresh_home, package):
    code = f"import {package}, onnxruntime; print(os.environ['{SWITCH}'])"
    assert run_in_a_fresh_home(code, fresh_home, **{SWITCH: "0"}).strip() == "1"
    assert list(fresh_home.rglob("*")) == []
