"""Short ways to play a ruling in the sample Elshore campaign, and to read its books."""

from assistant.games.elshore import AddCharacter, Character, Command, Commit, EditCharacter, Roll, Terms


def formcraft(cost=20, difficulty=6):
    return Terms(attunement="Formcraft", cost=cost, difficulty=difficulty)


def quoted(campaign, caster="Ilue", helpers=(), cost=20, intent="seal this door", **options):
    return campaign.confirm(intent, formcraft(cost), Command(caster=caster, helpers=helpers), **options).id


def committed(campaign, *who, **options):
    number = quoted(campaign, *who, **options)
    campaign.act(Commit(ruling=number, for_all=True))
    return number


def rolled(campaign, *who, **options):
    number = committed(campaign, *who, **options)
    campaign.act(Roll(ruling=number, successes=1))
    return number


def join(campaign, name, **sheet):
    return campaign.act(AddCharacter(character=Character(name=name, **sheet)))


def edit(campaign, name, **changes):
    return campaign.act(EditCharacter(name=name, changes=changes))


def active(campaign, name="Ilue"):
    return campaign.state.character(name).active
