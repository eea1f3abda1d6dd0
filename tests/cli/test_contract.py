"""The commands and fields that scripts rely on."""

import json
import os
import subprocess
import sys

import pytest

from assistant import Campaign

SHARED = {"operations", "precedents", "follows_precedent", "confidence"}


def test_a_suggestion_has_each_games_fields(cli):
    elshore = json.loads(cli('suggest "seal this door" --json'))
    assert elshore.keys() >= SHARED | {
        "is_command",
        "domains",
        "alternatives",
        "base_cost",
        "tier",
        "cost",
        "difficulty",
    }
    assert [len(rival["domains"]) >= 1 for rival in elshore["alternatives"]] == [True, True]
    dyspedi = json.loads(cli('suggest "I sneak past" --game dyspedi --json'))
    assert dyspedi.keys() >= SHARED
    assert (dyspedi["force"], dyspedi["approach"]) == ("Entropy", "Stealth")


def test_precedents_come_with_their_words_and_terms(cli):
    cli("new c.db")
    cli('rule "seal this door" cost=35 -c c.db')
    found = json.loads(cli('suggest "seal this door" -c c.db --json'))
    assert (found["precedents"][0]["intent"], found["precedents"][0]["terms"]["cost"]) == ("seal this door", 35)


def test_odds_are_exact(cli):
    odds = json.loads(cli("odds 3 6 --json"))
    assert (odds["success"], odds["critical"]) == (0.875, 0.061)


def test_the_catalogue_lists_as_an_array(cli):
    entries = json.loads(cli("catalogue list --json"))
    assert len(entries) >= 252
    assert entries[0].keys() >= {"name", "attunement", "cost", "difficulty", "description", "examples"}


def test_a_batch_answers_every_line_in_order_and_goes_on_after_a_bad_one(cli, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"\xef\xbb\xbffog\r\n\n" + b"x" * 100_000 + b"\n\xe2\x80\xa8 rain\rgr\xebl\nlast")
    answers = [json.loads(line) for line in cli("suggest --batch in.txt --json").split("\n")[:-1]]
    assert ["error" in answer for answer in answers] == [False, True, True, False, True, False]
    assert (answers[0]["intent"], answers[-1]["intent"]) == ("fog", "last")


def test_a_bot_can_hold_a_batch_open_and_sees_new_rulings(elshore):
    call = [sys.executable, "-m", "assistant", "suggest", "--batch", "-", "--json", "--campaign", elshore.path]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as bot:

        def followed():
            print("seal this door", file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())["follows_precedent"]

        assert not followed()
        elshore.confirm("seal this door", elshore.suggest("seal this door").terms)
        assert followed()
    assert bot.returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('suggest ""', "empty"),
        ("suggest", "one intent"),
        (f"suggest {'a' * 4001}", "too long"),
        ("suggest fog --game chess", "no game called"),
        ("suggest fog --game dyspedi -c elshore.db", "campaign of Elshore"),
        ("suggest fog --by Ilu -c elshore.db", "Did you mean Ilue"),
        ("suggest fog -c missing.db", "no campaign file"),
        ("suggest fog -c notes.txt", "not a campaign"),
        ("suggest --batch missing.txt", "cannot be read"),
        ("new elshore.db", "already exists"),
        ("new nowhere/c.db", "cannot be made"),
        ("odds 9999999 6", "1 to 100"),
        ("odds 3 11", "2 to 10"),
        ("commit 99999999999999999999 -c elshore.db", "no ruling"),
        ("undo -c elshore.db", "nothing to undo"),
        ("character add Zed focus=9999999 -c elshore.db", "focus"),
        ("character edit Tam level -c elshore.db", "FIELD=VALUE"),
        ("rule fog cost=lots -c elshore.db", "not a whole number"),
        ("rule fog cots=5 -c elshore.db", "cots"),
        ("time 1h30 -c elshore.db", "not a length of time"),
        ("rulings export -c elshore.db -o elshore.db", "already exists"),
        ("time soon -c elshore.db", "not a length of time"),
        ("fate 1 dead -c elshore.db", "campaign of Elshore"),
        ("act fly -c elshore.db", "no Elshore action"),
        ("rulings import notes.txt -c elshore.db", "intent"),
        ("app -c notes.txt", "not a campaign"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(cli, elshore, tmp_path, line, cause):
    (tmp_path / "notes.txt").write_text("Some notes about the evening.\n" * 20)
    before = elshore.path.read_bytes()
    assert cause in cli(line, fails=True)
    assert elshore.path.read_bytes() == before


def test_a_failure_goes_to_standard_error_with_no_traceback(adjudicate):
    done = adjudicate("odds", 0, 6)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "A pool has 1 to 100 dice, not 0.\n")


def test_output_is_utf8_whatever_the_locale(adjudicate, elshore):
    ascii_only = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    assert "Ïsuulë" in adjudicate("status", "-c", elshore.path, env=ascii_only).stdout
    assert "grël" in adjudicate("suggest", "--batch", "-", "--json", stdin="find the grël\n", env=ascii_only).stdout


@pytest.mark.parametrize("line", ["--help", "odds 3 6", "catalogue list", "status -c {}", "time 1h -c {}"])
def test_commands_that_need_no_model_load_none(adjudicate, elshore, line):
    arguments = [elshore.path if word == "{}" else word for word in line.split()]
    done = adjudicate(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert not [heavy for heavy in ("onnxruntime", "spacy", "streamlit", "numpy") if heavy in done.stderr]


@pytest.mark.parametrize("line", ["audit", "rulings export"])
def test_the_audit_and_the_book_read_no_words_again(adjudicate, elshore, line):
    elshore.rule("seal this door")
    done = adjudicate(*line.split(), "-c", elshore.path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert not [heavy for heavy in ("onnxruntime", "spacy") if heavy in done.stderr]


def test_a_new_campaign_is_empty(cli):
    cli("new c.db --game Dyspedi")
    assert (Campaign("c.db").game.name, Campaign("c.db").state.characters) == ("dyspedi", {})
