"""What every catalogue entry has, in either game."""

import re
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from assistant.games.fields import Name, Text, Words
from assistant.games.state import BaseTerms

OWN_SOURCE = "This table"


def _split_examples(value: object) -> object:
    """In one cell, examples are parted by line breaks or by a pipe that has no backslash before it."""
    if isinstance(value, str):
        value = [example.replace("\\|", "|") for example in re.split(r"(?<!\\)\||[\r\n]", value)]
    if isinstance(value, list | tuple):
        return [" ".join(str(example).split()) for example in value if str(example).strip()]
    return value


class BaseOperation(BaseTerms):
    """A catalogue entry. Each game's own also inherits that game's terms."""

    id: Name
    name: Name
    description: Text = ""
    limits: Text = ""
    examples: Annotated[tuple[Words, ...], BeforeValidator(_split_examples), Field(max_length=200)] = ()
    secret: bool = False
    hidden: bool = False
    source: Name = OWN_SOURCE

    @property
    def own(self) -> bool:
        return self.source == OWN_SOURCE

    @property
    def assumes(self) -> str:
        """What its amount takes for granted, in a few words."""
        return ""

    @property
    def lines(self) -> tuple[str, ...]:
        """The texts that it is matched by."""
        return f"{self.name}. {self.description}".strip(), *self.examples


OperationT = TypeVar("OperationT", bound=BaseOperation)
