import datetime

import pytest

from assistant.files.dates import day_comes_first, read_date


def column(*cells):
    return [read_date(cell, day_comes_first(cells)).isoformat() for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-09-14",
        "2026/9/14",
        "20260914",
        "2026-09-14T20:30:00Z",
        "14/09/2026 20:30",
        "9/14/26 8:30 PM",
        "14.9.2026",
        "14/09/26",
        "14-Sep-26",
        "14th of September 2026",
        "Sept. 14, 2026",
        "Mon, 14 Sep 2026",
        "Monday, September 14, 2026",
        datetime.datetime(2026, 9, 14, 20, 30),
    ],
)
def test_a_date_with_one_reading_is_read(cell):
    assert column(cell) == ["2026-09-14"]


def test_one_unmistakable_date_settles_the_column():
    assert column("03/04/2026", "25/04/2026")[0] == "2026-04-03"
    assert column("03/04/2026", "04/25/2026")[0] == "2026-03-04"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["03/04/2026"], "either number could be the month"),
        (["25/04/2026", "04/25/2026"], "opposite orders"),
        (["26-01-02"], "could be the year"),
        (["26/01/02"], "could be the year"),
        (["202611"], "not a date"),
        (["46361"], "not a date"),
        (["2026-02-30"], "not a date"),
        (["last week"], "not a date"),
    ],
)
def test_a_date_is_never_guessed(cells, cause):
    with pytest.raises(ValueError, match=cause):
        column(*cells)
