"""A player's one page, for a phone. It has only a `Seat`, so it cannot reach what players may not see."""

from functools import partial

import streamlit as st

from assistant.campaign.actions import Ask
from assistant.campaign.seat import IDEAS_SHOWN, Seat
from assistant.games.prompt import Topic
from assistant.ui.acting import act, fingerprint
from assistant.ui.colours import colour_characters
from assistant.ui.layout import row, steady_cards
from assistant.ui.prompts import show_topic
from assistant.ui.text import box, empty_state, quoted, spaced, span, write
from assistant.ui.words_box import put_words, words_box

TRICKS_SHOWN = 8
RESULTS_SHOWN = 3


def page(seat: Seat) -> None:
    """Draws the page."""
    above_the_toggle = st.container()
    folk = seat.game.prompts.folk_words is not None and st.toggle("Folk words", key="folk", bind="query-params")
    with above_the_toggle:
        _sections(seat, folk)
    colour_characters(seat.party())


def _sections(seat: Seat, folk: bool) -> None:
    show_topic(seat, Topic(name="status", folk=folk))
    (asking,) = seat.prompt(Topic(name="ask")).fields
    words_box(asking.label, asking.hint, "Send", seat.ask, for_a_player=True)

    waiting = [topic.but(folk=folk) for topic in seat.waiting_topics()]
    offers = {topic.ruling: topic for topic in waiting if topic.ruling}
    with st.container():
        for number, card in steady_cards("open", list(offers)).items():
            with card:
                show_topic(seat, offers[number])
    with st.container():
        _cards(seat, [topic for topic in waiting if topic.request])

    own = [ruling.id for ruling in seat.own_rulings() if ruling.id not in offers]
    with st.container():
        _cards(seat, _results(own[:1], folk))
        if not own and not waiting:
            empty_state(
                "Say what you want in your own words. The GM will tell you what it takes, and then you choose "
                "whether to go ahead. You can ask about the rules here too."
            )
    show_topic(seat, Topic(name="running", folk=folk))
    with st.container(gap="xsmall"):
        with st.expander("My tricks", key="tricks", on_change="rerun", icon=":material/replay:"):
            if st.session_state.get("tricks"):
                _tricks(seat, folk)
        with st.expander("What can I do?", key="ideas", on_change="rerun", icon=":material/lightbulb:"):
            if st.session_state.get("ideas"):
                _ideas(seat, folk)
        with st.expander("Earlier", key="earlier", on_change="rerun", icon=":material/history:"):
            if st.session_state.get("earlier"):
                _earlier(seat, own[1:], waiting, folk)
    with st.container():
        _at_the_table(seat, {*own, *offers}, folk)


def _cards(seat: Seat, topics: list[Topic]) -> None:
    for topic in topics:
        with st.container(border=True):
            show_topic(seat, topic)


def _results(numbers: list[int], folk: bool) -> list[Topic]:
    return [Topic(name="ruling", ruling=number, folk=folk) for number in numbers]


def _in_their_words(seat: Seat, takes: str, folk: bool) -> str:
    folk_words = seat.game.prompts.folk_words
    return folk_words(takes).lower() if folk and folk_words else takes


def _tricks(seat: Seat, folk: bool) -> None:
    tricks = seat.tricks()
    if not tricks:
        empty_state("Whatever the GM has ruled for you will be here, to ask for again.")
    for trick in tricks[: None if st.session_state.get("all-tricks") else TRICKS_SHOWN]:
        with row(wrap=False):
            takes = span("tag", _in_their_words(seat, trick.takes or "not just now", folk))
            write(box("", spaced(span("strong", trick.name), quoted(trick.words, 120), takes)))
            ask = partial(seat.act, Ask(words=trick.words, for_the_gm=True))
            act("Again", f"again-{fingerprint(trick.words, trick.name)}", ask)
    if len(tricks) > TRICKS_SHOWN:
        st.toggle(f"Show all {len(tricks)}", key="all-tricks")


def _ideas(seat: Seat, folk: bool) -> None:
    first = st.session_state.get("ideas-from", 0)
    # One more says whether there are others. Spending can leave fewer than were skipped.
    ideas = seat.ideas(IDEAS_SHOWN + 1, first)
    if first and not ideas:
        first, ideas = 0, seat.ideas(IDEAS_SHOWN + 1)
    if not ideas:
        empty_state("Nothing special just now. You can still try anything that a person could: just say it.")

    def try_it(words: str) -> None:
        put_words(words)
        st.session_state["ideas"] = False

    for idea in ideas[:IDEAS_SHOWN]:
        entry = idea.operation
        with row(wrap=False):
            takes = span("tag", _in_their_words(seat, idea.takes, folk))
            write(box("", span("strong", entry.name), " ", takes), box("quiet", entry.description))
            st.button("Try", key=f"try-{fingerprint(entry.id)}", on_click=try_it, args=[idea.words])
    if first or len(ideas) > IDEAS_SHOWN:
        following = first + IDEAS_SHOWN if len(ideas) > IDEAS_SHOWN else 0
        st.button("Show me others", on_click=st.session_state.update, args=[{"ideas-from": following}])


def _earlier(seat: Seat, own: list[int], waiting: list[Topic], folk: bool) -> None:
    answers = [Topic(name="set-aside", request=request.id, folk=folk) for request in seat.answered()]
    topics = _results(own, folk) + [topic for topic in answers if topic not in waiting]
    _cards(seat, topics)
    if not topics:
        empty_state("Your older results and answers will be here.")


def _at_the_table(seat: Seat, shown: set[int], folk: bool) -> None:
    happened = [one.id for one in seat.rulings() if one.id not in shown and (one.play is not None or one.impossible)]
    if happened:
        write(box("heading", "At the table"))
    _cards(seat, _results(happened[:RESULTS_SHOWN], folk))
