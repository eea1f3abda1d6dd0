"""What a player asks for, as data."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator

from assistant.frozen import Frozen
from assistant.language.analysis import Axis, Cue
from assistant.language.text import clean_intent, fold

LONGEST_LABEL = 200


class Intent(Frozen):
    words: Annotated[str, AfterValidator(clean_intent)]
    speaker: str | None = None
    """The character who would do it."""
    answers: dict[Axis, Cue] = {}  # noqa: RUF012
    """The scale that the player gave when asked."""
    request: int | None = None
    """The waiting request that these words came from, if a player sent them."""

    @classmethod
    def read(cls, text: str, names: Iterable[str] = (), speaker: str | None = None) -> Self:
        """Returns the intent in some typed text, which may start with one of `names`: "Ilue: seal this door".

        A `speaker` outranks that label.
        """
        words = clean_intent(text)
        if ":" not in words:
            return cls(words=words, speaker=speaker)
        names_by_label = {fold(name): name for name in names}
        # A name may itself hold a colon.
        for colon in re.finditer(":", words[:LONGEST_LABEL]):
            name, rest = names_by_label.get(fold(words[: colon.start()])), words[colon.end() :]
            if name and rest.strip():
                return cls(words=rest, speaker=speaker or name)
        return cls(words=words, speaker=speaker)

    def answered(self, axis: Axis, answer: Cue) -> Self:
        """Returns the intent with one more answer."""
        return self.but(answers={**self.answers, axis: answer})

    def __str__(self) -> str:
        """Returns the words and the answers as they are shown and written down: "ward the door (for a day)"."""
        answers = [f"({answer.words})" for answer in self.answers.values()]
        return " ".join([self.words, *answers])
