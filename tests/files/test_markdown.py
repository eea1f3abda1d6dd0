import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.files.markdown import escape
from tests.files.rendering import rendered


@given(st.text("\\`*_[]()<>|#$~=%^&!:.-+ \na1") | st.sampled_from(["2026. A year", "100) Go", "---", "> quoted"]))
def test_no_text_becomes_markup(words):
    text, markup = rendered(escape(words))
    assert text == " ".join(words.split())
    assert markup <= {"p"}


@pytest.mark.parametrize(
    ("words", "escaped"),
    [("https://a.example", r"https\://a.example"), ("WWW.a.example", r"WWW\.a.example"), ("Tam: go", "Tam: go")],
)
def test_no_text_becomes_a_bare_link(words, escaped):
    assert escape(words) == escaped
