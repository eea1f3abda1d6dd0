"""A player's one page, for a phone. It has only a `Seat`, so it cannot reach what players may not see."""

from itertools import zip_longest

import streamlit as st

from assistant.campaign.seat import Seat
from assistant.games.prompt import Topic
from assistant.games.views import BaseIdea
from assistant.ui.layout import row, steady_cards
from assistant.ui.prompts import show_topic
from assistant.ui.text import box, empty_state, span, write
from assistant.ui.words_box import put_words, words_box

IDEAS_SHOWN = 8
RESULTS_SHOWN = 6


def page(seat: Seat) -> None:
    """Draws the page."""
    above_the_toggle = st.container()
    folk = seat.game.prompts.folk_words is not None and st.toggle("Folk words", key="folk", bind="query-params")
    with above_the_toggle:
        _sections(seat, folk)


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
        for topic in waiting:
            if topic.request:
                with st.container(border=True):
                    show_topic(seat, topic)
    with st.expander("What can I do?", key="ideas", on_change="rerun", icon=":material/lightbulb:"):
        if st.session_state.get("ideas"):
            _ideas(seat, folk)
    with st.container():
        _results(seat, set(offers), folk)


def _ideas(seat: Seat, folk: bool) -> None:
    ideas = _in_turns(seat.ideas())
    if not ideas:
        empty_state("Nothing special just now. You can still try anything that a person could: just say it.")
        return

    def try_it(words: str) -> None:
        put_words(words)
        st.session_state["ideas"] = False

    folk_words = seat.game.prompts.folk_words
    first = st.session_state.get("ideas-from", 0) % len(ideas)
    for idea in ideas[first : first + IDEAS_SHOWN]:
        entry = idea.operation
        takes = folk_words(idea.takes).lower() if folk and folk_words else idea.takes
        with row(wrap=False):
            write(box("", span("strong", entry.name), " ", span("tag", takes)), box("quiet", entry.description))
            words = entry.examples[0] if entry.examples else entry.name
            st.button("Try", key=f"try-{entry.id}", on_click=try_it, args=[words])
    if len(ideas) > IDEAS_SHOWN:
        following = first + IDEAS_SHOWN if first + IDEAS_SHOWN < len(ideas) else 0
        st.button("Show me others", on_click=st.session_state.update, args=[{"ideas-from": following}])


def _in_turns(ideas: list[BaseIdea]) -> list[BaseIdea]:
    """Returns the ideas with one from each group in turn, so that a newcomer sees their whole range."""
    groups: dict[str, list[BaseIdea]] = {}
    for idea in sorted(ideas, key=lambda idea: idea.operation.group):
        groups.setdefault(idea.operation.group, []).append(idea)
    return [idea for turn in zip_longest(*groups.values()) for idea in turn if idea]


def _results(seat: Seat, offered: set[int], folk: bool) -> None:
    numbers = []
    for ruling in seat.rulings():
        happened = ruling.play is not None or ruling.impossible
        if ruling.id not in offered and (happened or ruling.character == seat.name):
            numbers.append(ruling.id)
    if not numbers and not offered:
        empty_state(
            "Say what you want in your own words. The GM will tell you what it takes, and then you choose "
            "whether to go ahead."
        )
    for number in numbers[:RESULTS_SHOWN]:
        with st.container(border=True):
            show_topic(seat, Topic(name="ruling", ruling=number, folk=folk))
