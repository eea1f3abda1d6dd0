"""Reads the many ways in which a cell says yes or no, and whether a row is secret."""

from assistant.files.concealed import marks_secrets
from assistant.files.table import UNTICKED

YES_OR_NO = ("secret", "impossible", "npc")

_YES = ("yes", "y", "true", "t", "1", "on", "x", "[x]", "✓", "✔", "✔️", "☑", "☒", "✅")
_CROSSES = ("×", "✗", "✘", "❌")
"""Under "Secret" a cross is a mark like any other, and under "Public" it is a no. Either way the row is secret."""
_NO = (*UNTICKED, "n", "f", "0", "off")
_FOR_EVERYONE = ("public", "visible", "player", "players", "everyone", "all")


def yes_or_no(answers: list[str]) -> str:
    """Returns "yes" if any cell says so, and "no" if all do. Other words come back as they are, to be refused."""
    ticked = next((answer for answer in answers if answer and answer.lower() not in _NO), "no")
    return "yes" if ticked.lower() in (*_YES, *_CROSSES) else ticked


def secrecy(answer: str, marks_the_public: bool) -> str:
    """Returns a cell as an answer to "is it secret?". In a column such as "Public", only a yes opens a row."""
    if marks_secrets(answer):
        return "yes"
    if not marks_the_public:
        return answer
    return "no" if answer.lower() in (*_YES, *_FOR_EVERYONE) else "yes"
