"""The sample campaign: four characters, each with a different path into the system."""

from assistant.games.actions import Action
from assistant.games.elshore.rules.actions import AddCharacter, Advance, Move
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.world import HOUR, Place


def sample() -> list[Action]:
    """Returns the actions that seat the sample party, in a ruin at 3:00."""
    party = [
        Character(name="Ilue", level=3, focus=3, dots={"Formcraft": 3, "Energetics": 1}, isuule=1),
        Character(name="Tam", species="Maan", level=2, dots={"Vitalurgy": 2, "Formcraft": 1}, tokens=("Maan tag",)),
        Character(name="Senna", level=2, focus=3),
        Character(name="Korr", species="Meir", level=3, biotech=1),
    ]
    return [
        *(AddCharacter(character=sheet) for sheet in party),
        Move(place=Place(name="The ruin")),
        Advance(minutes=3 * HOUR),
    ]
