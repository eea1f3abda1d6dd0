"""What a player asks for, as data."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from assistant.frozen import Frozen
from assistant.language.scale import STEP_WORDS, STEPS, Axis, Cue, Scale
from assistant.language.text import clean_intent, fold

LONGEST_LABEL = 200
MOST_EFFECTS = 8


def _known_steps(answers: dict[Axis, Cue]) -> dict[Axis, Cue]:
    for axis, answer in answers.items():
        if answer.step not in STEPS[axis]:
            raise ValueError(f"{axis} must be one of {', '.join(STEPS[axis])}")
    return answers


class Intent(Frozen):
    words: Annotated[str, AfterValidator(clean_intent)]
    speaker: str | None = None
    """The character who would do it."""
    answers: Annotated[dict[Axis, Cue], AfterValidator(_known_steps)] = {}  # noqa: RUF012
    """The scale that the player gave when asked, or that the GM chose."""
    effects: Annotated[tuple[str, ...], Field(max_length=MOST_EFFECTS)] = ()
    """What the GM says is meant, in place of the model's reading: the ids of effects, or that of one entry."""
    not_the_same_as: tuple[int, ...] = ()
    """The precedents that the GM says are on something else."""
    by_the_catalogue: bool = False
    """Whether the GM wants the catalogue's price, whatever this table has ruled."""
    follow_up: bool | None = None
    """Whether the GM says that the words build on an earlier ruling, in place of the model's reading."""
    builds_on: int | None = None
    """Which ruling that is, if the GM says."""
    trigger: bool | None = None
    """Whether the GM says that the effect waits for something, in place of the model's reading."""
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

    def at_scale(self, scale: Scale) -> Self:
        """Returns the intent with some steps as its answers."""
        answers = {axis: Cue(step, STEP_WORDS[axis][step]) for axis, step in scale.items()}
        return self.but(answers={**self.answers, **answers})

    def __str__(self) -> str:
        """Returns the words and the answers as they are shown and written down: "ward the door (for a day)"."""
        answers = [f"({answer.words})" for answer in self.answers.values()]
        return " ".join([self.words, *answers])
