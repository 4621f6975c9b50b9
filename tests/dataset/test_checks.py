import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import UserError
from engine.dataset.checks import convert
from engine.dataset.schema import VOTES, Column


def read(kind, *cells, timezone="UTC", **about):
    written = pd.Series(cells, index=range(2, 2 + len(cells)))
    return convert(written, Column("it", kind, **about), source="f.csv", timezone=timezone).tolist()


@pytest.mark.parametrize(
    "written",
    [
        "2020-03-25",
        "2020/3/25",
        "25.03.2020",
        "3/25/20",
        "25 March 2020",
        "Mar 25, 2020",
        "25-Mar-20",
        "20200325",
        "43915",
        "2020-03-25T23:30:00-05:00",
        "3/25/2020 12:00 AM",
    ],
)
def test_spellings_of_a_date(written):
    assert read("date", written) == [pd.Timestamp("2020-03-25")]


def test_one_date_settles_its_column():
    assert read("date", "03/04/2020", "25/04/2020")[0] == pd.Timestamp("2020-04-03")
    assert read("date", "03/04/2020", "04/25/2020")[0] == pd.Timestamp("2020-03-04")


def test_an_ambiguous_date_names_its_place_and_the_cure():
    with pytest.raises(UserError, match=r"f.csv, row 3, column it: '03/04/2020'.*2020-03-25"):
        read("date", "2020-01-01", "03/04/2020")


@pytest.mark.parametrize("written", ["2020", "March 2020", "2020-03", "today", "2020-02-30", "10:30"])
def test_part_of_a_date_is_not_made_whole(written):
    with pytest.raises(UserError, match="is not a date"):
        read("date", written)


@given(st.lists(st.dates(pd.Timestamp("1950-01-01").date(), pd.Timestamp("2025-12-31").date()), min_size=1, max_size=5))
def test_dates_are_read_rightly_or_refused(days):
    for spelling in ("%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"):
        try:
            assert read("date", *(day.strftime(spelling) for day in days)) == list(map(pd.Timestamp, days))
        except UserError:
            assert "/" in spelling and all(day.day <= 12 for day in days)


def test_a_time_without_an_offset_is_in_the_datasets_zone():
    written = ("2020-07-01 08:00", "2020-07-01T12:00:00Z", "2020-07-01 14:00+02:00", "Wed Jul 01 12:00:00 +0000 2020")
    assert set(read("time", *written, timezone="America/New_York")) == {pd.Timestamp("2020-07-01 12:00", tz="UTC")}


def test_ids_stay_text():
    assert read("label", "007", " 113.0 ") == ["007", "113"]
    assert read("label", 113.0, 114.0) == ["113", "114"]


def test_numbers():
    assert read("integer", "14226.0", "1,204", "7") == [14226, 1204, 7]
    assert read("number", "-0,35", "0.5") == [-0.35, 0.5]
    assert pd.isna(read("number", "N/A")[0])
    with pytest.raises(UserError, match="whole number"):
        read("integer", "1.5")


def test_votes_and_bills():
    assert read("choice", "Aye", "Y", " NO", "Not Voting", choices=VOTES) == ["yea", "yea", "nay", "absent"]
    assert read("bill", "S. 2223", "s2223", "H.Res. 71") == ["S2223", "S2223", "HRES71"]
    with pytest.raises(UserError, match="row 3, column it: 'maybe' is not one of yea, nay"):
        read("choice", "yes", "maybe", choices=VOTES)
