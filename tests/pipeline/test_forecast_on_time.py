"""A forecast reads nothing from its own day onward."""

import pandas as pd
import pytest

import engine
from tests import parliament

# The day of roll calls 29 and 30, on B15, which is after the session's first refits.
DAY, ROLLS = "2021-05-27", (29, 30)


def forecasts(name):
    session = engine.open_session(name, "10")
    found = [session.forecast(roll=roll) for roll in ROLLS]
    found.append(session.forecast(roll=30, title="A bill on forests", pins={"004": "nay"}))
    members = pd.concat([each.seats.drop(columns=["vote", "announced"]) for each in found])
    return members, pd.concat([each.odds.tallies for each in found])


def with_backers(tables, day):
    """Members 004 and 007 post for B15 on that day, and sign it."""
    posts = [{"member_id": who, "time": f"{day} 00:00:01", "text": "I will vote for B15"} for who in ("004", "007")]
    signed = [
        {"session": "10", "bill": "B15", "role": "cosponsor", "date": day, "member_id": post["member_id"]}
        for post in posts
    ]
    return parliament.with_rows(parliament.with_rows(tables, "statements", *posts), "sponsors", *signed)


@pytest.fixture
def true(load, tables):
    load(tables, "true")
    return forecasts("true")


def test_changing_every_vote_post_and_cosponsorship_from_the_day_on_changes_nothing(true, load, tables):
    changed = with_backers(parliament.reversed_votes(tables, f"date >= '{DAY}'"), DAY)
    later = (changed["votes"]["session"] == "10") & (changed["votes"]["roll"] >= ROLLS[0])
    changed["votes"].loc[later & (changed["votes"].index % 4 == 0), "vote"] = "absent"
    changed["sponsors"].loc[changed["sponsors"]["session"] == "10", "withdrawn"] = DAY
    changed["bills"] = tables["bills"].assign(summary="Passed easily", summary_date=DAY, short_title="Winning Act")
    changed["rollcalls"] = tables["rollcalls"].assign(result="Failed")
    changed["members"] = tables["members"].assign(nominate_dim1=0.9)
    changed["follows"] = tables["follows"].query("date < '2021'")
    load(changed, "changed")
    for before, after in zip(true, forecasts("changed"), strict=True):
        pd.testing.assert_frame_equal(before, after, check_exact=True)

    # Nor does it matter whether anything happened afterwards at all.
    cut = {name: tables[name].query("session == '9' or roll <= 30") for name in ("rollcalls", "votes")}
    load(tables | cut | {"votes": cut["votes"].query("session == '9' or roll < 29")}, "cut")
    assert forecasts("cut")[0]["p_yea"].tolist() == pytest.approx(true[0]["p_yea"].tolist(), abs=1e-4)

    # The same changes do count a day earlier.
    load(with_backers(tables, "2021-05-26"), "earlier")
    backer, was = (table.query("member_id == '004'").iloc[1] for table in (forecasts("earlier")[0], true[0]))
    assert backer["posts"] != 0 and was["posts"] == 0 and backer["p_yea"] != was["p_yea"]
