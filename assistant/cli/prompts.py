"""`adjudicate prompt`, which shows and answers any of the prompts that the pages draw."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.acting import perform
from assistant.cli.options import AsJson, CampaignFile, opened, read_value, split_pair
from assistant.cli.printing import print_json, print_lines, prompt_lines
from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign
    from assistant.games.prompt import Prompt

app = typer.Typer()


@app.command(rich_help_panel="Playing")
def prompt(
    campaign: CampaignFile,
    topic: Annotated[
        str | None, typer.Argument(help="Such as ruling, card or time. With none, all that waits.")
    ] = None,
    fields: Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...", help="A list is JSON.")] = None,
    ruling: Annotated[int | None, typer.Option(help="The ruling that it is about.")] = None,
    request: Annotated[int | None, typer.Option(help="The player's intent that it is about.")] = None,
    character: Annotated[str | None, typer.Option(metavar="NAME", help="Whom it is about, or who acts.")] = None,
    words: Annotated[str | None, typer.Option(help="For a card, what the player wants.")] = None,
    choose: Annotated[
        list[str] | None, typer.Option(metavar="OPTION", help="Take an option. Give several to go through menus.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what is waiting, with the fields and options that answer it, or choose one."""
    table = opened(campaign)
    if topic is None:
        _show(table.prompts(), as_json)
        return
    values = {name: read_value(text) for name, text in map(split_pair, fields or ())}
    intent = table.read_intent(words, character) if words else None
    about = {"ruling": ruling, "request": request, "character": character, "intent": intent}
    shown = table.prompt({"name": topic, **about, "values": values})

    for name in choose or ():
        following = _choose(table, shown, name, values, as_json)
        if following is None:
            return
        shown = following
    _refuse_unused(shown)
    if as_json:
        print_json(shown)
    else:
        print_lines(prompt_lines(shown))


def _choose(table: "Campaign", shown: "Prompt", name: str, values: dict[str, object], as_json: bool) -> "Prompt | None":
    """Takes an option. Returns the prompt that it opens, with the values filled in, or None if it was an action."""
    from assistant.games.fields import spelled

    options = {option.name: option for option in shown.options}
    option = options[spelled(name, options, "option")]
    if option.opens:
        return table.prompt(option.opens.edited(values={**option.opens.values, **values}))
    _refuse_unused(shown)
    if option.action is None:
        raise InputError(option.problem)
    perform(table, option.action, as_json)
    return None


def _refuse_unused(shown: "Prompt") -> None:
    if shown.unused:
        names = ", ".join(field.name for field in shown.fields) or "none"
        raise InputError(f"This prompt has no field called {min(shown.unused)}. Its fields: {names}.")


def _show(prompts: list["Prompt"], as_json: bool) -> None:
    if as_json:
        print_json(prompts)
        return
    if not prompts:
        print("Nothing is waiting.")
    for waiting in prompts:
        topic = waiting.topic
        print_lines([f"{topic.name} --{topic.name} {topic.ruling or topic.request}", *prompt_lines(waiting)])
