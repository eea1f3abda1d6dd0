"""What every catalogue entry has, in either game."""

import re
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from assistant.games.fields import Name, Text, Words
from assistant.games.state import BaseTerms

OWN_SOURCE = "This table"
MAX_EXAMPLES = 200

_BETWEEN_EXAMPLES = re.compile(r"(?<!\\)\||[\r\n]")


def _split_examples(value: object) -> object:
    """Returns a list of tidy examples. In one cell, a line break or a pipe with no backslash before it parts them."""
    if isinstance(value, str):
        value = [example.replace("\\|", "|") for example in _BETWEEN_EXAMPLES.split(value)]
    if isinstance(value, list | tuple):
        return [" ".join(str(example).split()) for example in value if str(example).strip()]
    return value


class BaseOperation(BaseTerms):
    """A catalogue entry. Each game's own also inherits that game's terms."""

    id: Name
    name: Name
    description: Text = ""
    limits: Text = ""
    examples: Annotated[tuple[Words, ...], BeforeValidator(_split_examples), Field(max_length=MAX_EXAMPLES)] = ()
    secret: bool = False
    hidden: bool = False
    source: Name = OWN_SOURCE

    @property
    def own(self) -> bool:
        """Whether the GM wrote or changed it."""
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
