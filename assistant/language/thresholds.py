"""The numbers that belong to one trained encoder. Training fits them on held-out lines, and they ship beside it."""

import json
from dataclasses import dataclass, field
from typing import Self

from assistant.language.sameness import Judge

THRESHOLDS_FILE = "thresholds.json"


@dataclass(frozen=True)
class Thresholds:
    """Each default is what leaves the heads' own answers alone, which is where fitting starts."""

    not_a_command: float = 0.5
    """The probability from which words are taken for no Elshore command."""
    not_an_action: float = 0.5
    """The same for a Dyspedi action."""
    second_domain: float = 1.0
    """What the probability of a combined command is multiplied by, since a false one costs five times over."""
    sharpness: float = 1.0
    """The power that calibrates the Attunements' probabilities, which are products of several heads."""
    sure_effect: float = 0.5
    """The probability of a whole reading from which its card shows no doubt."""
    scenery: float = 1.0
    """A phrase such as "the army" is scenery, if the head gives the ordinary steps this probability."""
    step_caution: float = 0.0
    """The evidence, as a logarithm, that it takes to leave the effect's ordinary price."""
    tier_weight: float = 0.0
    """How much it counts, in choosing a scale, that its price is in the tier that the words suggest."""
    entry_fits: float = 0.0
    """The similarity from which an entry's own name and limits suit the words."""
    poor_match: float = 0.0
    """The similarity to the nearest entry below which the catalogue has nothing to say."""
    follow_up: float = 0.5
    """The probability from which words build on an earlier ruling."""
    rules_question: float = 0.5
    """The one from which they are answered from the rules."""
    trigger: float = 0.5
    """The one from which an effect waits for something."""
    pair: float = 0.5
    """The one from which they are tried as two requests."""
    judges: dict[str, Judge] = field(default_factory=dict)
    """By game."""

    def judge(self, game: str) -> Judge:
        """Returns what says whether two of a game's texts ask for the same thing."""
        return self.judges.get(game, Judge())

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Returns the thresholds that `to_json` wrote."""
        stored = json.loads(text)
        judges = {game: Judge(**numbers) for game, numbers in stored.pop("judges").items()}
        return cls(**stored, judges=judges)

    def to_json(self) -> str:
        """Returns the contents of a model's `THRESHOLDS_FILE`."""
        judges = {game: judge._asdict() for game, judge in self.judges.items()}
        return json.dumps({**vars(self), "judges": judges}, indent=2) + "\n"
