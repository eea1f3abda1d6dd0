"""Quotes, rolls and backlash in words, for the log, the recap and both front ends."""

import re
from fractions import Fraction

from assistant.games.elshore.rules.dice import Odds
from assistant.games.elshore.rules.play import Play, Quote, Ruling
from assistant.games.phrases import counted, listed, sentences

_REGISTERS = {
    "Formcraft": "something takes the wrong shape",
    "Vitalurgy": "someone is hurt",
    "Energetics": "the wrong thing burns or freezes",
    "Atmospherics": "the weather does the opposite",
    "Cognition": "the wrong listener learns something",
    "Continuum": "someone or something is stranded or sent astray",
    "Aegis": "what was to be protected lies open",
    "Sovereignty": "the system may shut the user out until midnight",
}
_MANNERS = {
    "plain": "",
    "aggressive": "The command was aggressive, so it fails violently",
    "subtle": "The command was subtle, so it fails quietly",
}
_FOLK_WORDS = {
    "active credits": "aether",
    "credits": "aether",
    "the isemh": "the magic",
    "the system": "the magic",
    "universal commands": "little charms",
    "universal command": "little charm",
    "an attunement": "a gift",
    "attunement": "gift",
    "commands": "spells",
    "command": "spell",
    "backlash": "backfire",
    "an operation": "a working",
    "operation": "working",
}
_SYSTEM_WORD = re.compile(rf"\b({'|'.join(_FOLK_WORDS)})\b", re.IGNORECASE)


def in_folk_words(text: str) -> str:
    """The same mechanics in a villager's vocabulary (E7). Not for text that a person typed."""

    def folk(found: re.Match[str]) -> str:
        word = _FOLK_WORDS[found[0].lower()]
        return word.capitalize() if found.string.endswith(". ", 0, found.start()) else word

    text = _SYSTEM_WORD.sub(folk, text)
    return text[:1].upper() + text[1:]


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    value = 100 * float(chance)
    if 0 < chance < 1 and not 0.1 <= value <= 99.9:
        return "under 0.1%" if value < 1 else "over 99.9%"
    return f"{value:.1f}%" if 0 < value < 10 or 99 < value < 100 else f"{value:.0f}%"


def odds_line(odds: Odds) -> str:
    return f"{percent(odds.success)} success, {percent(odds.clean)} clean, {percent(odds.critical)} backlash"


def plain_chance(chance: Fraction) -> str:
    if chance > Fraction(95, 100):
        return "better than 9 chances in 10"
    tenths = min(round(10 * chance), 9)
    return f"about {counted(tenths, 'chance')} in 10" if tenths else "less than 1 chance in 10"


def pool_line(quote: Quote) -> str:
    parts = " + ".join(f"{source} {dice}" for source, dice in quote.pool.items())
    return f"{counted(quote.dice, 'die', 'dice')}: {parts}"


def payments(quote: Quote, verb: str = "pays") -> str:
    if quote.ark:
        return f"{listed(quote.bills)} {verb} nothing, by the Ark"
    return ", ".join(f"{name} {verb} {bill:,}" for name, bill in quote.bills.items())


def change(old: Quote, new: Quote) -> str:
    """How a fresh quote differs from a stale one: "Was 60, now 90; Tam's share was 15, now 23."."""
    parts = [f"was {old.price:,}, now {new.price:,}"] if old.price != new.price else []
    for at, (name, bill) in enumerate(new.bills.items()):
        if (was := old.bills.get(name, bill)) != bill and (at or (was, bill) != (old.price, new.price)):
            parts.append(f"{name}'s {'share' if at else 'bill'} was {was:,}, now {bill:,}")
    parts += [f"{counted(old.dice, 'die becomes', 'dice become')} {new.dice}"] if old.dice != new.dice else []
    parts += (
        [f"difficulty was {old.difficulty or 'none'}, now {new.difficulty or 'none'}"]
        if old.difficulty != new.difficulty
        else []
    )
    text = "; ".join(parts) or ("the conditions have changed" if old != new else "")
    return sentences(text[:1].upper() + text[1:])


def result(play: Play) -> str:
    if (outcome := play.outcome) is None:
        return ""
    if outcome.degree in ("failure", "critical failure"):
        return (
            f"{outcome.degree.capitalize()}: nothing comes of it" if not play.backlash else "Critical failure: backlash"
        )
    return f"{counted(outcome.successes, 'success', 'successes')}, {outcome.degree}"


def backlash_prompt(play: Play) -> str:
    """What the GM is asked to narrate, by domain, place and intent (E65, E66)."""
    if play.backlash is None:
        return ""
    register = _REGISTERS[play.terms.domains[0]] if play.terms.domains else "the small convenience goes wrong"
    return sentences(
        f"A {play.backlash.severity} backlash: {register}",
        "The storm amplifies it" if play.backlash.stormed else "",
        _MANNERS[play.command.manner],
        f"It falls on {listed(play.participants)} alike" if play.command.helpers else "",
    )


def recount(ruling: Ruling) -> str:
    if (play := ruling.play) is None:
        return ""
    if ruling.status == "declined":
        return f"Declined at {play.quote.price:,}."
    if play.stage == "quoted":
        dice = f", difficulty {play.quote.difficulty}" if play.quote.difficulty else ", no roll"
        overridden = f"Overridden: {play.command.override}" if play.command.override else ""
        return sentences(f"Quoted at {play.quote.price:,}{dice}", overridden)
    rolled = ""
    if outcome := play.outcome:
        faces = " ".join(map(str, outcome.faces)) or counted(play.quote.dice, "die", "dice")
        rolled = f"Rolled {faces}{' (typed)' if outcome.typed else ''} against {play.quote.difficulty}"
    return sentences(
        payments(play.quote, "paid"), rolled, result(play), "It works" if play.quote.difficulty is None else ""
    )
