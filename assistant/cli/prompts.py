"""`adjudicate prompt`, which shows and answers any of the prompts that the pages draw."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.acting import perform
from assistant.cli.opening import opened
from assistant.cli.options import AsJson, CampaignFile, read_value, split_pair
from assistant.cli.printing import print_json, print_lines, prompt_lines
from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign
    from assistant.games.prompt import Option, Prompt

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
    operation: Annotated[str | None, typer.Option(metavar="NAME", help="The catalogue entry to change.")] = None,
    choose: Annotated[
        list[str] | None, typer.Option(metavar="OPTION", help="Take an option. Give several to go through menus.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what is waiting, with the fields and options that answer it, or choose one."""
    table = opened(campaign)
    if topic is None:
        if any((ruling, request, character, words, operation, choose)):
            raise InputError("Name the topic too, as in: adjudicate prompt ruling --ruling 1 --choose commit")
        _show(table.prompts(), as_json)
        return
    values = {name: read_value(text) for name, text in map(split_pair, fields or ())}
    intent = table.read_intent(words, character) if words else None
    about = {"ruling": ruling, "request": request, "character": character, "operation": operation, "intent": intent}
    shown = table.prompt({"name": topic, **about, "values": values})

    choices = list(choose or ())
    while choices:
        option = _option_named(shown, choices.pop(0))
        if option.opens is None:
            if choices:
                raise InputError(f"“{option.name}” is an action, so it must be the last choice. Nothing was done.")
            _take(table, shown, option, as_json)
            return
        shown = table.prompt(option.opens.filled(values))
    shown.check_has_fields(shown.unused)
    if as_json:
        print_json(shown)
    else:
        print_lines(prompt_lines(shown))


def _option_named(shown: "Prompt", name: str) -> "Option":
    from assistant.games.fields import spelled

    options = {option.name: option for option in shown.options}
    return options[spelled(name, options, "option")]


def _take(table: "Campaign", shown: "Prompt", option: "Option", as_json: bool) -> None:
    shown.check_has_fields(shown.unused)
    if option.action is None:
        raise InputError(option.problem)
    perform(table, option.action, as_json)


def _show(prompts: list["Prompt"], as_json: bool) -> None:
    if as_json:
        print_json(prompts)
        return
    if not prompts:
        print("Nothing is waiting.")
    for waiting in prompts:
        topic = waiting.topic
        print_lines([f"{topic.name} --{topic.name} {topic.ruling or topic.request}", *prompt_lines(waiting)])
