"""An Elshore table's house values."""

from assistant.campaign.campaign import Campaign
from assistant.games.elshore import Configure, Settings
from assistant.games.elshore.rules.terms import MAX_COST, MAX_SIDES, TIERS
from assistant.games.elshore.rules.world import MAX_BOXES
from assistant.games.phrases import shown
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.forms import Fields, pairs
from assistant.ui.text import box, write


def settings(campaign: Campaign) -> None:
    current: Settings = campaign.state.world.settings
    fields, edited = Fields("settings"), dict(current)
    write(box("heading", "The die, and each tier's difficulty"))
    with row():
        edited["sides"] = fields.number("Sides", current.sides, 4, MAX_SIDES)
        edited["ladder"] = [
            fields.number(name, start, 2, MAX_SIDES) for name, start in zip(TIERS, current.ladder, strict=True)
        ]
    write(box("heading", "Prices"))
    with row(vertical_alignment="bottom"):
        densities = fields.text(
            "Aether densities, and what each multiplies cost by", shown(current.densities), width=380
        )
        edited["cost_step"] = fields.choice(
            "A step for a second domain", ["times five", "next floor", "double"], current.cost_step, width=200
        )
        edited["shares_count_above"] = fields.number(
            "Helpers' shares cut the bill above", current.shares_count_above, 0, MAX_COST, width=240
        )
    write(box("heading", "Dots and Ïsuulë"))
    with row(vertical_alignment="bottom"):
        edited["depth"] = fields.choice(
            "A tier beyond the caster's dots", ["off", "warn", "block"], current.depth, width=220
        )
        edited["combined_dots"] = fields.choice(
            "Combined commands roll the", ["primary", "lowest"], current.combined_dots, width=220
        )
        edited["isuule_boxes"] = fields.number("Ïsuulë boxes", current.isuule_boxes, 1, MAX_BOXES)
        edited["credits_per_box"] = fields.number("Feed for one box", current.credits_per_box, 1, MAX_COST, width=150)
    edited["roll_universal"] = fields.flag("Universal commands through the ISEMH are rolled", current.roll_universal)
    act(
        "Save settings",
        f"settings-{fingerprint(current)}",
        lambda stamp: campaign.act(
            Configure(settings=current.edited(**edited | {"densities": pairs(densities)})), stamp
        ),
        receipt=True,
        type="primary",
    )
