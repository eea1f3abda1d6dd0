"""The frozen base model, and the field types that bound and tidy what people type."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from assistant.errors import InputError, UnknownNameError
from assistant.language.text import MAX_INTENT_LENGTH, fold, printable

Word = TypeVar("Word", bound=str)

_CAUSES = {"missing": "it cannot be blank", "bool_parsing": "it must be yes or no"}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. They are not validated: use `edited` for what a person typed."""
        return self.model_copy(update=changes)

    def edited(self, /, **changes: Any) -> Self:
        with plain_errors():
            return self.model_validate({**dict(self), **changes})


def _filled(text: str) -> str:
    if not text:
        raise ValueError("it cannot be blank")
    return text


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _whole(value: object) -> object:
    """Reads "1,200" and "1 200" as people mean them, and refuses "1.200", which is 1.2 or 1200 by country."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    text = re.sub(r"\s*(credits?|cr|points?|pts)\.?$", "", fold(value))
    if re.fullmatch(r"[1-9]\d{0,2}([, ']\d{3})+(\.0{1,2})?|[+-]?\d{1,15}([.,]0{1,2})?", text):
        return int(re.sub(r"[.,]0{1,2}$|[, ']", "", text))
    if re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
        raise ValueError(f"“{value[:40]}” could be a decimal or thousands; write it with no separator")
    raise ValueError(f"“{value[:40]}” is not a whole number")


Name = Annotated[str, Field(max_length=80), AfterValidator(_one_line), AfterValidator(_filled)]
Text = Annotated[str, Field(max_length=MAX_INTENT_LENGTH), AfterValidator(printable)]
Words = Annotated[Text, AfterValidator(_filled)]
Whole = Annotated[int, BeforeValidator(_whole)]


def spelled(word: str, known: Iterable[Word], kind: str) -> Word:
    """The known spelling of a word typed in any case, with or without its accents."""
    spellings = {fold(option): option for option in known}
    if fold(word) in spellings:
        return spellings[fold(word)]
    if close := get_close_matches(fold(word)[:80], spellings, n=1):
        hint = f" Did you mean {spellings[close[0]]}?"
    else:
        hint = f" Choose from {', '.join(spellings.values())}." if 0 < len(spellings) <= 12 else ""
    raise UnknownNameError(f"There is no {kind} called “{printable(word[:80])}”.{hint}")


def one_of(known: Iterable[str], kind: str) -> BeforeValidator:
    """Lets a field of fixed words take them however they were typed."""

    def read(value: object) -> object:
        try:
            return spelled(value, known, kind) if isinstance(value, str) else value
        except InputError as error:
            raise ValueError(str(error)) from None

    return BeforeValidator(read)


def faults(error: ValidationError) -> list[tuple[str, str]]:
    """The field and the cause of each fault, in plain words."""
    return [
        (
            " ".join(str(part) for part in fault["loc"] if isinstance(part, str) and part != "[key]").replace("_", " "),
            _CAUSES.get(fault["type"])
            or fault["msg"].removeprefix("Value error, ").replace("Input should", "it must").rstrip("."),
        )
        for fault in error.errors()
        if fault["type"] != "default_factory_not_called"
    ]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns pydantic's report into an `InputError`."""
    try:
        yield
    except ValidationError as error:
        sentences = [f"{field}: {cause}" if field else cause for field, cause in faults(error)[:3]]
        raise InputError(
            " ".join(f"{text[0].upper()}{text[1:]}{'.' if text[-1] != '?' else ''}" for text in sentences)
        ) from None
