import json
import re

from sklearn.feature_extraction.text import TfidfVectorizer

from assistant.advice.catalogue import built_in
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.language.text import fold
from assistant.resources import CORPUS, EVALUATION
from assistant.training.corpus import ELSHORE_COLUMNS, lines_of, read_blocks, read_corpus
from assistant.training.scoring import read_rows

BUNDLES = read_corpus(CORPUS)
LINES = lines_of(BUNDLES)
NEAR_COPY = 0.8


def answers(head):
    return {answer for line in LINES for answer in line.labels.get(head, ())}


def evaluation_texts():
    for row in read_rows(EVALUATION, "*.jsonl"):
        yield from (row[field] for field in ("text", "smaller", "larger", "near_miss") if field in row)
        yield from (text for field in ("texts", "questions", "examples") for text in row.get(field, ()))


def test_the_corpus_is_large_and_uses_only_known_labels():
    assert len({fold(line.text) for line in LINES}) > 30_000
    assert answers("elshore.domain") == {*DOMAINS, "Universal"}
    assert answers("elshore.universal") == {
        entry.name.lower() for entry in built_in("elshore").values() if entry.universal
    }
    assert answers("dyspedi.approach") == {entry.group for entry in built_in("dyspedi").values()}


def test_every_command_has_a_known_effect_and_a_whole_scale():
    known = set(re.findall(r"^([a-z.-]+) \|", (CORPUS / "effects.txt").read_text("utf-8"), re.MULTILINE))
    blocks = [
        block for name in ("elshore", "unseen", "ladders") for block in read_blocks(CORPUS / name, ELSHORE_COLUMNS)
    ]
    commands = [row for block in blocks for row in block if not row[0].startswith(("none", "Universal"))]
    contrasts = [
        json.loads(line) for path in CORPUS.glob("contrasts/*") for line in path.read_text("utf-8").splitlines()
    ]
    effects = [effect for _, _, effect, _, _ in commands] + [row["effect"] for row in contrasts]
    assert {name for effect in effects for name in re.split("[/+]", effect)} == known
    assert [row for row in commands if not re.fullmatch("[1fscn][hbrlvg][nsmf][ishdwf][-o+]T?", row[3])] == []


def test_the_catalogues_examples_are_taught_unless_they_are_secret():
    taught = {line.text for line in lines_of(bundle for bundle in BUNDLES if bundle.kind == "operation")}
    entries = [*built_in("elshore").values(), *built_in("dyspedi").values()]
    assert any(entry.secret for entry in entries)
    assert taught == {text for entry in entries if not entry.secret for text in entry.examples}


def test_every_ladder_rises():
    ladders = [[line.sizes["elshore.size"] for line in bundle.lines] for bundle in BUNDLES if bundle.kind == "ladder"]
    assert [sizes for sizes in ladders if sizes != sorted(set(sizes)) or len(sizes) < 2] == []


def test_no_evaluation_line_or_near_copy_of_one_is_trained_on():
    trained, held = [line.text for line in LINES], list(evaluation_texts())
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), preprocessor=fold, sublinear_tf=True)
    similarities = letters.fit_transform(trained) @ letters.transform(held).T
    rows, columns = (similarities >= NEAR_COPY).nonzero()
    assert [(trained[row], held[column]) for row, column in zip(rows, columns, strict=True)] == []
