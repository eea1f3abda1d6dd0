import pytest

from assistant import Seat
from assistant.campaign import seat
from assistant.campaign.turning_away import NEEDS_A_LINK, NOT_OPEN, reason
from assistant.errors import RuleError
from assistant.storage.links import write_token


def test_a_link_to_another_campaign_is_told_to_wait_until_it_is_revoked(elshore, dyspedi):
    token = seat.invite(elshore, "Tam")
    assert reason(dyspedi, token) == reason(None, token) == NOT_OPEN
    seat.revoke(elshore, "Tam")
    assert reason(dyspedi, token) == NEEDS_A_LINK


@pytest.mark.parametrize("token", ["", "wrong", "é\ud800"], ids=["blank", "wrong", "garbled"])
def test_a_stranger_needs_a_link(elshore, token):
    seat.invite(elshore, "Tam")
    assert reason(elshore, token) == NEEDS_A_LINK


def test_a_removed_characters_player_is_not_told_to_wait(elshore):
    token = seat.invite(elshore, "Tam")
    elshore.remove_character("Tam")
    assert reason(elshore, token) == NEEDS_A_LINK


def test_a_servant_gets_no_link_and_an_old_one_says_why(dyspedi):
    with pytest.raises(RuleError, match="Its maker acts for it"):
        seat.invite(dyspedi, "Hound")
    with dyspedi.records.writing() as transaction:
        write_token(transaction, transaction.snapshot.character_id("Hound"), "old")
    with pytest.raises(RuleError, match="Its maker acts for it"):
        Seat(dyspedi, "old")
    assert (seat.links(dyspedi), reason(dyspedi, "old")) == ({}, seat.NO_SEAT_OF_ITS_OWN)
