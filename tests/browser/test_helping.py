"""Helping one another, on real phones."""

from assistant.games.elshore import AddCharacter, Character, Command, Terms


def test_a_press_counts_although_another_helper_has_just_joined(serve, elshore):
    elshore.act(AddCharacter(character=Character(name="Bo", dots={"Formcraft": 1})))
    number = elshore.confirm("I raise a wall", Terms(attunement="Formcraft", cost=60), Command(caster="Ilue")).id
    table = serve(elshore)
    # Tam's screen is too slow to have shown Bo's answer by the time he presses.
    ilue, tam = table.player("Ilue"), table.player("Tam", lag=1000)
    ilue.tap("Ask Tam to help")
    ilue.sees("Tam yet to answer")
    tam.sees("Ilue asks for your help")
    tam.settle()
    elshore.act({"action": "join", "ruling": number, "character": "Bo"})
    tam.tap("I'll help")
    ilue.sees("Bo and Tam are in")
    assert "changed" not in tam.text


def test_a_first_attunement_takes_a_second_tap(serve, elshore):
    senna = serve(elshore).player("Senna")
    senna.tap("You have not Awakened")
    senna.pick("First Attunement", "Aegis: wards")
    senna.sees("only once")
    assert elshore.state.character("Senna").dots == {}
    senna.tap("Yes, Awaken in Aegis")
    senna.no_longer_sees("You have not Awakened")
    assert elshore.state.character("Senna").dots == {"Aegis": 1}
