import random
from collections import Counter

from sklearn.feature_extraction.text import TfidfVectorizer

from assistant.advice.catalogue import built_in, effects
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.language.scale import STEPS
from assistant.language.text import fold
from assistant.resources import CORPUS, EVALUATION
from assistant.training.corpus import lines_of, read_corpus
from assistant.training.scoring import read_rows

BUNDLES = read_corpus(CORPUS)
LINES = lines_of(BUNDLES)
NEAR_COPY = 0.8


def answers(head):
    return {answer for line in LINES for answer in line.labels.get(head, ())}


def evaluation_texts():
    for row in read_rows(EVALUATION, "*.jsonl"):
        yield from (
            row[field]
            for field in ("text", "smaller", "larger", "near_miss", "first", "swap", "reworded", "then")
            if field in row
        )
        yield from (text for field in ("texts", "questions", "examples", "halves") for text in row.get(field, ()))


def test_the_corpus_is_large_and_uses_only_known_labels():
    assert len({fold(line.text) for line in LINES}) > 60_000
    assert answers("elshore.domain") == {*DOMAINS, "Universal"}
    assert answers("elshore.universal") == {
        entry.name.lower() for entry in built_in("elshore").values() if entry.universal
    }
    assert answers("dyspedi.approach") == {entry.group for entry in built_in("dyspedi").values()}


def test_every_effect_is_taught_by_many_lines_and_no_other_is():
    taught = Counter(line.first_answer("effect") for line in LINES if "effect" in line.labels)
    assert answers("effect") == effects().keys()
    assert min(taught.values()) >= 80


def test_every_command_has_a_whole_scale():
    lines = lines_of(bundle for bundle in BUNDLES if bundle.kind in ("elshore", "ladder"))
    assert [line.text for line in lines if "effect" in line.labels and not line.labels.keys() >= STEPS.keys()] == []


def test_a_lines_interchangeable_words_are_never_trained_on_as_written():
    rng = random.Random(0)
    varied = [line.varied(rng).text for line in LINES if line.template]
    assert len(set(varied) - {line.text for line in LINES}) > 1000
    assert [text for text in varied if "{" in text or "}" in text] == []


def test_the_catalogues_examples_are_taught_unless_they_are_secret():
    taught = {line.text for line in lines_of(bundle for bundle in BUNDLES if bundle.kind == "operation")}
    entries = [*built_in("elshore").values(), *built_in("dyspedi").values()]
    assert any(entry.secret for entry in entries)
    assert taught == {text for entry in entries if not entry.secret for text in entry.examples}


def test_every_ladder_rises():
    ladders = [[line.sizes["elshore.size"] for line in bundle.lines] for bundle in BUNDLES if bundle.kind == "ladder"]
    assert [sizes for sizes in ladders if sizes != sorted(set(sizes)) or len(sizes) < 2] == []


def test_no_evaluation_line_or_near_copy_of_one_is_trained_on():
    rng = random.Random(0)
    trained = sorted({line.text for line in LINES} | {line.varied(rng).text for line in LINES for _ in range(8)})
    held = list(evaluation_texts())
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), preprocessor=fold, sublinear_tf=True)
    similarities = letters.fit_transform(trained) @ letters.transform(held).T
    rows, columns = (similarities >= NEAR_COPY).nonzero()
    assert [(trained[row], held[column]) for row, column in zip(rows, columns, strict=True)] == []
