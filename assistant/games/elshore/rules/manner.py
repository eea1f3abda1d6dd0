"""Reads from a player's words whether a command is aggressive, subtle or neither, which shapes its backlash (E65).

The patterns are kept as text, for `re` to compile on first use, so that a command that needs none starts quickly.
"""

import re
from collections.abc import Iterable
from typing import Literal

from assistant.games.elshore.rules.terms import Domain, Terms
from assistant.language.text import fold

Manner = Literal["plain", "aggressive", "subtle"]

_BEFORE_A_NOUN = "a an the this that these those my his her their our your its of is are was been no any"


def _any_of(words: str) -> str:
    """Returns a pattern for any of some whole words. An underscore stands for the space in a phrase."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


def _any_verb(verbs: str) -> str:
    """Returns a pattern for "burn", "burns" or "burning", but not the noun in "a burn" or "the burning barn"."""
    forms = []
    for verb in verbs.split():
        forms.append(f"{verb}(?:e?s)?")
        # Before "ing" a final e is dropped, and a final consonant may be doubled.
        forms.append(f"{verb.removesuffix('e')}{verb[-1]}?ing")
    not_after = "".join(rf"(?<!\b{word} )" for word in _BEFORE_A_NOUN.split())
    return not_after + _any_of(" ".join(forms))


def _within(count: int) -> str:
    """Returns a pattern for the gap between two words with up to `count` others between them."""
    return rf"(?: [\w'-]+){{0,{count}}} "


_REST_OF_THE_CLAUSE = r"(?:(?! and | but | then | just )[^,.;:!?])*"

_FOE = _any_of(
    """enemy enemies foes? attackers? pursuers? ambushers? assassins? bandits? raiders? brigands? thugs? thief thieves
    guards? guardsm[ae]n sentry sentries soldiers? archers? riders? cavalry troops army armies mercenar(?:y|ies)
    slavers? pirates? cultists? hunters? captain warlord brute bastards? beasts? monsters? creatures? wolf wolves
    hounds? m[ae]n wom[ae]n guys? dudes? mob crowd squad patrol witch(?:es)? wizards? mages? sorcerers? knights?
    priests? goblins? orcs? trolls? ogres? demons? dragons? traitors? intruders? spy spies"""
)
_OWNER = r"(?:his|her|their|[\w-]+'s|[\w-]+s')"
_FLESH = _any_of("face eyes? skull head throat chest gut ribs? lungs? heart blood bones? legs? arms? skin flesh mind")
# "Her" is the victim in "hit her with it", but not in "hit her door".
_PRONOUN = r"(?:him|them|'?em|everyone|her(?= (?:with|on|in|into|to|off|down|back|from|alive|and)\b|$|[,.;!?]))\b"
_VICTIM = rf"(?:{_PRONOUN}|(?:[\w-]+ ){{0,3}}{_FOE}(?!')|{_OWNER} (?:\w+ )?{_FLESH})"

# What the player does not want: "without hurting him", "before it kills her", "no illusions".
_REFUSAL = _any_of(r"not never without \w+n't dont cant wont cannot rather_than instead_of before unless nobody")
_UNWANTED = rf"{_REFUSAL}{_REST_OF_THE_CLAUSE}|\bno \w+"

# Violence. Some verbs always mean it, and others only when they are done to someone.
_DESTROYS = _any_verb(
    """attack kill slay murder maim cripple torture strangle choke suffocate stab impale skewer smite blast incinerate
    electrocute zap fry vaporise vaporize disintegrate obliterate annihilate destroy demolish raze wreck nuke explode
    detonate smash shatter pummel batter bombard terrify terrorise terrorize stun paralyse paralyze sicken injure"""
)
# To "kill the lights" or "choke the fire" is only to put them out.
_PUT_OUT = _any_of("lights? lamps? lanterns? candles? fires? flames? wind gale alarm ward spell command")
_SOMETHING_PUT_OUT = rf" (?:the|that|this|his|her|their|every|all the) (?:\w+ )?{_PUT_OUT}"
_HURTS = _any_verb(
    """hit strike punch slam knock shove hurl fling throw blow crush squash bury drown burn scorch sear roast cook boil
    scald torch ignite freeze shock blind deafen poison wither rot hurt harm wound break snap rip tear slash pierce
    shoot flatten pelt lash"""
)
_LAUNCHES = _any_verb("throw hurl fling launch shoot lob chuck sling aim drop")
_WEAPON = _any_of("fire flames? lightning sparks? frost ice force acid spikes? shards?")
_VIOLENCE = "|".join(
    [
        rf"{_DESTROYS}(?!{_SOMETHING_PUT_OUT})",
        rf"{_HURTS} {_VICTIM}",
        rf"(?:{_LAUNCHES}|{_WEAPON}){_within(5)}(?:at|onto|into|through) {_VICTIM}",
        rf"\bsets? {_VICTIM}{_within(2)}(?:on fire|alight|ablaze)",
        rf"\bstops?{_within(1)}{_OWNER} heart\b",
        rf"\bblows?{_within(3)}(?:apart|to bits|to pieces)|\bblows? up\b",
        rf"{_any_verb('burn')}{_within(3)}(?:down|to ash|to the ground)",
        _any_of("violently savagely brutally"),
    ]
)
# Words that are violent only in one domain: Sovereignty counters a fireball, and Formcraft slides a bolt.
_ENERGY_WEAPONS = _any_of(
    r"""fire_?balls? firestorm (?:fire|frost)_?bolts? lightning missiles? laser meteors? explosion damage
    (?:bolt|ray|beam|cone|jet|lance)s?_of(?!_\w*light) (?:rain|throw|hurl|fling|breathe)s?_\w*fire"""
)
_AFFLICTS = _any_verb("poison blind wither rot hurt harm hex curse afflict")
_VIOLENT_IN_DOMAIN: dict[Domain, str] = {
    "Energetics": rf"{_ENERGY_WEAPONS}|{_any_verb('shock jolt scorch immolate')}",
    "Atmospherics": rf"\b(?:lightning|bolts?),?{_within(6)}(?:on|onto|at)\b",
    "Vitalurgy": rf"{_AFFLICTS}|\b(?:plague|pox|boils) (?:on|upon)\b",
}
_HEALS = _any_verb("heal cure mend treat soothe ease numb purge cleanse cauterise cauterize save rescue protect")
_HEALING = rf"{_HEALS}|{_any_of('infections? fever parasites? worms? tumou?r lice fleas pain wounds?')}"

# Stealth that the player asks for in so many words.
_NOTICE = r"(?:notic\w+|know\w*|reali[sz]\w+|suspect\w*|see(?:s|ing|n)?|hear(?:s|d|ing)?|spot\w*)"
_STEALTH = "|".join(
    [
        _any_of(
            """subtle subtly quietly silently secretly discreetly covertly stealthily sneakily surreptitiously
                imperceptibly unnoticed (?<!an_)unseen unheard undetected unobserved in_secret on_the_sly sneaks?"""
        ),
        rf"\b(?:without \w+|nobody|no.?one){_within(2)}{_NOTICE}\b",
        r"(?:n't|\b(?:cant|wont|dont|never|not)) (?:even )?(?:notice|reali[sz]e|suspect)",
        r"\b(?:without(?: making| leaving)?|leaves? no|leaving no) (?:a |any )?(?:sound|noise|trace)",
    ]
)

# "Nothing subtle", "I won't sneak", "no need to do it quietly".
_REFUSED_STEALTH = rf"(?:n't|\b(?:no|not|nothing)){_within(4)}{_any_of('subtle subtly quietly sneak')}"

# Effects that are covert by their nature: hiding in any domain, and deceiving or prying by Cognition.
_HIDING = _any_verb("hide conceal disguise camouflage veil muffle eavesdrop impersonate")
_TAMPERS = _any_verb("read skim sift peek listen pick lift plant slip nudge erase wipe blur alter edit modify rewrite")
_DECEIVING = "|".join(
    [
        _any_of("invisible invisibility illusions? illusory glamou?r decoy mirage phantom fake false forgets?"),
        rf"{_TAMPERS}{_within(5)}{_any_of('minds? thoughts? memory memories ideas? suggestion dreams? doubt')}",
        rf"\b(?:makes?|convinces?){_within(4)}(?:think|believe|trust|overlook|ignore)\b",
        _any_verb("spy cloak mask trick fool deceive"),
    ]
)
_EXPOSES = _any_verb("reveal expose detect dispel unmask find sense spot")
_EXPOSING = rf"{_EXPOSES}|{_any_of('sees?_through see_invisibility whether')}"


def manner_of(words: str, terms: Terms, names: Iterable[str] = ()) -> Manner:
    """Returns the manner of an intent that has been ruled on some terms. When in doubt it is plain.

    Asking for stealth outweighs violence: "quietly stop his heart" is subtle. `names` are the table's characters'.
    """
    text = fold(words)
    if re.search(_STEALTH, re.sub(_REFUSED_STEALTH, "", text)):
        return "subtle"
    wanted = re.sub(_UNWANTED, "", text)
    # A name may be an ordinary word too, such as Guard, so the words are also read as they were typed.
    if _is_violent(wanted, terms) or _is_violent(_with_pronouns(wanted, names), terms):
        return "aggressive"
    if _is_covert(wanted, terms):
        return "subtle"
    return "plain"


def _with_pronouns(text: str, names: Iterable[str]) -> str:
    """Returns the text with "him" for each character's name, so that they can be found as a victim."""
    for name in map(fold, names):
        if name in text:
            text = re.sub(rf"\b{re.escape(name)}\b(?!')", "him", text)
    return text


def _is_violent(text: str, terms: Terms) -> bool:
    # A Universal command harms nobody, and the violence in a ward's words is what it guards against.
    if terms.universal or terms.domains[0] == "Aegis":
        return False
    # A healer may well "kill the infection".
    if "Vitalurgy" in terms.domains and re.search(_HEALING, text):
        return False
    patterns = [_VIOLENT_IN_DOMAIN[domain] for domain in terms.domains if domain in _VIOLENT_IN_DOMAIN]
    return any(re.search(pattern, text) for pattern in [_VIOLENCE, *patterns])


def _is_covert(text: str, terms: Terms) -> bool:
    if re.search(_EXPOSING, text):
        return False
    if "Cognition" in terms.domains and re.search(_DECEIVING, text):
        return True
    return bool(re.search(_HIDING, text))
