"""The immutable base of every model, and pydantic's errors in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from assistant.errors import InputError

FAULTS_SHOWN = 3

_CAUSES = {"missing": "it cannot be blank", "bool_parsing": "it must be yes or no"}


class Frozen(BaseModel):
    # Building each model's validator on first use keeps a command's start short.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """Returns a copy with some fields changed.

        mypy checks the names and types, by .ci/check_but.py. Nothing is validated when it runs, so use `edited` for
        whatever a person typed.
        """
        return self.model_copy(update=changes)

    def edited(self, /, **changes: object) -> Self:
        """Returns a validated copy with some fields changed, or raises `InputError`."""
        with plain_errors():
            return self.model_validate({**dict(self), **changes})


def faults(error: ValidationError) -> list[tuple[str, str]]:
    """Returns the field and the cause of each fault, in plain words."""
    found = []
    for fault in error.errors():
        # This one only echoes the fault of another field, on which a default depends.
        if fault["type"] == "default_factory_not_called":
            continue
        path = [part for part in fault["loc"] if isinstance(part, str) and part != "[key]"]
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it must").rstrip(".")
        found.append((" ".join(path).replace("_", " "), _CAUSES.get(fault["type"], message)))
    return found


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns pydantic's report into an `InputError`."""
    try:
        yield
    except ValidationError as error:
        sentences = [_sentence(field, cause) for field, cause in faults(error)[:FAULTS_SHOWN]]
        raise InputError(" ".join(sentences)) from None


def _sentence(field: str, cause: str) -> str:
    text = f"{field}: {cause}" if field else cause
    if not text.endswith("?"):
        text += "."
    return text[0].upper() + text[1:]
