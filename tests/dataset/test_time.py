import pandas as pd
import pytest

import engine
from engine.dataset.time import as_of, as_put, nearest_follows
from tests import parliament

VOTE_DAY = pd.Timestamp("2019-03-18")


@pytest.fixture
def session(load, tables):
    """Session 9, with B1's sponsors and three bills' summaries dated around their votes."""
    tables["sponsors"] = tables["sponsors"].query("bill != 'B1'")
    signs = {"session": "9", "bill": "B1", "role": "cosponsor"}
    tables = parliament.with_rows(
        tables,
        "sponsors",
        signs | {"member_id": "000", "role": "sponsor", "date": "2019-03-18"},
        signs | {"member_id": "001", "date": "2019-03-17"},
        signs | {"member_id": "002", "date": "2019-03-18"},
        signs | {"member_id": "003"},
        signs | {"member_id": "004", "date": "2019-02-01", "withdrawn": "2019-03-17"},
        signs | {"member_id": "005", "date": "2019-02-01", "withdrawn": "2019-03-19"},
    )
    tables["bills"].loc[:2, "summary"] = ["on the day", "the day before", "undated"]
    tables["bills"].loc[:1, "summary_date"] = ["2019-03-18", "2019-03-22"]
    return load(tables).tables("9", statements=True)


def test_a_bill_is_seen_as_it_stood_before_its_vote(session):
    bills, sponsors = as_put(session, session.rollcalls.query("roll in (2, 4, 6)"))
    assert bills["summary"].fillna("none").tolist() == ["none", "the day before", "none"]
    assert sorted(sponsors.query("item == 0")["member_id"]) == ["000", "001", "003", "005"]


def test_nothing_from_the_day_or_later_is_visible(session):
    before, after = as_of(session, VOTE_DAY), as_of(session, VOTE_DAY + pd.Timedelta(days=1))
    assert (len(before.rollcalls), len(before.votes), len(before.follows)) == (0, 0, 0)
    assert (len(after.rollcalls), len(after.votes)) == (2, 30)
    assert sorted(before.sponsors.query("bill == 'B1'")["member_id"]) == ["001", "003", "004", "005"]
    assert before.sponsors.dropna(subset="withdrawn")["member_id"].tolist() == ["004"]
    assert before.bills["summary"].isna().all()


def test_what_derives_from_votes_is_never_visible(session):
    visible = as_of(session, pd.Timestamp("2030-01-01"))
    columns = {*visible.members, *visible.rollcalls, *visible.bills}
    assert not columns & {"nominate_dim1", "nokken_poole_dim1", "result", "passed", "short_title", "policy_area"}


def test_a_day_ends_in_the_datasets_time_zone(load, tables):
    load(parliament.with_rows(tables, "statements", {"member_id": "000", "time": "2019-03-18T03:00Z", "text": "Late"}))
    for zone, seen in (("UTC", False), ("America/New_York", True)):
        engine.configure("test", {"timezone": zone})
        visible = as_of(engine.open_dataset("test").tables("9", statements=True), VOTE_DAY)
        assert ("Late" in set(visible.statements["text"])) == seen


def test_the_nearest_follow_snapshot(session):
    assert set(nearest_follows(session.follows, pd.Timestamp("2021-01-01"))["date"].dt.year) == {2021}
