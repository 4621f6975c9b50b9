import numpy as np
import pandas as pd
import pytest

import engine
from engine import UserError
from engine.analysis.what_if import WhatIf


def by_party(forecast):
    return forecast.members.groupby("party")["p_yea"].mean()


def test_a_draft_is_backed_by_its_sponsors_party(demo):
    senators = demo.directory.members.query("chamber == 'Senate'").groupby("party")["member_id"].apply(list)
    for own, other in (("Harbour", "Upland"), ("Upland", "Harbour")):
        sponsor, *cosponsors = senators[own][:9]
        draft = demo.forecast(title="A bill on the harbour dues", sponsor=sponsor, cosponsors=cosponsors)
        assert draft.question["chamber"] == "Senate" and draft.vote is None
        assert by_party(draft)[own] > by_party(draft)[other] + 0.2


def test_a_draft_with_no_sponsor_is_given_one_of_its_cosponsors_party_or_else_the_majority(demo):
    senators = demo.directory.members.query("chamber == 'Senate'").set_index("member_id")["party"]
    draft = {"title": "A bill on the harbour dues", "chamber": "Senate"}
    bare = demo.forecast(**draft)
    sponsor, holder = bare.question["sponsor"], bare.question["holder"]
    assert senators[sponsor] == holder and demo.directory.member(sponsor)["label"] in bare.cautions[0]
    named = demo.forecast(**draft, sponsor=sponsor)
    assert not named.cautions and named.chance == bare.chance

    opposed = senators[senators == ({"Harbour", "Upland"} - {holder}).pop()]
    assert demo.forecast(**draft, cosponsors=opposed.index[:3]).question["sponsor"] in opposed.index
    assert not demo.forecast("SB151").cautions
    assert pd.isna(demo.forecast(**draft, question="nomination").question["sponsor"])


def test_a_kind_of_question_that_the_chamber_never_puts_is_called_rough(demo):
    assert demo.forecast("SB151", question="instruct").cautions == [
        "The Senate has lately put no question of this kind, so this is rough."
    ]
    assert not demo.forecast("SB151", question="passage").cautions


def test_a_forecast_from_few_roll_calls_is_called_rough(load, tables):
    load(tables)
    forecast = engine.open_session("test", "9").forecast("B20")
    learned = forecast.question["learned"]
    assert 1 < learned < len(tables["rollcalls"])
    assert forecast.cautions == [f"The model had {learned} roll calls to learn from, so this is rough."]


def test_a_live_forecast_is_the_stored_one(demo):
    stored = demo.forecast("SB151")
    live = demo.forecast("SB151", question=stored.question["kind"])
    assert live.changes != WhatIf()
    assert live.members["p_yea"].tolist() == pytest.approx(stored.members["p_yea"].tolist(), abs=1e-3)
    assert live.chance == pytest.approx(stored.chance, abs=0.01)


def test_the_tally_is_far_less_sure_than_independent_votes_would_be(demo):
    forecast = demo.forecast(title="A bill about something new", chamber="Assembly")
    tallies, chances = forecast.odds.tallies, forecast.members["p_yea"] * forecast.members["turnout"]
    assert tallies["yeas"].mean() == pytest.approx(chances.sum(), rel=0.03)
    assert tallies["yeas"].std() > 2 * np.sqrt((chances * (1 - chances)).sum())


def test_pins_and_the_majority_move_the_odds(demo):
    base = demo.forecast("SB151")
    swing = base.deciders(4)["member_id"]
    yea, nay = (demo.forecast("SB151", pins=dict.fromkeys(swing, vote)) for vote in ("Aye", "no"))
    assert nay.chance < base.chance < yea.chance
    assert demo.forecast("SB151", required="2/3").chance < base.chance < demo.forecast("SB151", required="1/2").chance

    everyone = base.members["member_id"]
    for yeas, chance in ((24, 1), (23, 0)):
        pins = {member: "yea" if place < yeas else "nay" for place, member in enumerate(everyone)}
        pinned = demo.forecast("SB151", pins=pins)
        assert (pinned.odds.needed, pinned.odds.interval, pinned.chance) == (24, (yeas, yeas), pytest.approx(chance))


def test_the_whip_count_and_its_deciders(demo):
    forecast = demo.forecast("SB151")
    counts = forecast.whip_count().groupby("band", sort=False)["members"].sum()
    assert counts.index.tolist() == ["Firm yea", "Leans yea", "Toss-up", "Leans nay", "Firm nay"]
    assert counts.sum() == 40 and counts["Firm yea"] == (forecast.members["p_yea"] >= 0.9).sum()
    line = forecast.members.sort_values("p_yea", ascending=False)["member_id"].tolist()
    assert line[forecast.odds.needed - 1] in set(forecast.deciders(4)["member_id"])


def test_similar_bills_are_earlier_and_have_the_members_real_votes(demo):
    last = demo.directory.rollcalls.query("kind == 'passage'").iloc[-1]
    forecast = demo.forecast(chamber=last["chamber"], roll=last["roll"])
    member = forecast.members.query("not newcomer")["member_id"].iloc[0]
    similar = forecast.similar(member).dropna(subset="vote")
    votes = demo.run.dataset.table("votes").query("member_id == @member and chamber == @last.chamber")
    assert len(similar.merge(votes, on=["session", "roll", "vote"])) == len(similar) > 0
    assert (pd.to_datetime(similar["date"]) < last["date"]).all()


def test_replaced_text_is_what_the_model_reads(demo):
    forecast = demo.forecast("SB151", title="A bill to name a bridge", summary="It is a fine one.", as_new=True)
    assert forecast.text == "A bill to name a bridge It is a fine one."
    assert (forecast.members["earlier"] == 0).all() and len(forecast.question["cosponsors"]) == 0


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "Name a bill or a roll call"),
        ({"title": "  "}, "Name a bill or a roll call"),
        ({"title": "x" * 20_001}, "at most 20,000"),
        ({"title": "A", "question": "dance"}, "no question 'dance'"),
        ({"title": "A", "sponsor": "Nobody"}, "no member 'Nobody'"),
        ({"bill": "SB151", "pins": {"M104": "maybe"}}, "yea, nay or absent"),
        ({"bill": "SB151", "pins": {"M001": "yea"}}, "does not sit in the Senate"),
        ({"bill": "SB151", "required": "1/3"}, "A majority is written"),
        ({"bill": "SB151", "required": 41}, "has 40 members"),
        ({"bill": "SB151", "model": "joint", "title": "A"}, "Only the forecast"),
    ],
)
def test_what_cannot_be_forecast(asked, message, demo):
    with pytest.raises(UserError, match=message):
        demo.predict(**asked)


def only(tables, session):
    return {name: rows[rows["session"] == session] if "session" in rows else rows for name, rows in tables.items()}


def test_one_session_learns_as_it_goes(load, tables):
    load(only(tables, "10"))
    result = engine.benchmark("test", "rolling", "forecast", keep_predictions=True)
    scored = result.predictions.merge(tables["votes"]).assign(
        right=lambda rows: (rows["p_yea"] > 0.5) == (rows["vote"] == "yea")
    )
    assert len(scored) == 50 * 15 and scored.query("roll > 24 and roll % 2 == 0")["right"].mean() > 0.85
    assert result.scores.query("subset == 'all'")["accuracy"].item() == pytest.approx(100 * scored["right"].mean())
    assert engine.open_session("test", "10").forecast(roll=1).question["learned"] == 0


def test_a_session_with_no_votes_yet(load, tables):
    load(tables | {name: tables[name].query("session == '9'") for name in ("rollcalls", "votes")})
    forecast = engine.open_session("test", "10").train().forecast("B3")
    assert forecast.members.query("newcomer")["member_id"].tolist() == ["015", "016"]
    assert by_party(forecast)["Red"] > 0.5 > by_party(forecast)["Blue"]
    assert forecast.question["date"] == pd.Timestamp("2021-01-16") and forecast.odds.majority.assumed


def test_a_session_of_one_day_trains_its_forecast_alone(load, tables):
    load(tables | {name: tables[name].query("session == '9' or roll <= 2") for name in ("rollcalls", "votes")})
    session = engine.open_session("test", "10").train()
    assert (
        session.forecast("B1").members["newcomer"].sum() == 2 and not session.forecast("B2").members["newcomer"].any()
    )


def test_a_legislature_that_has_never_voted(load, tables):
    load({name: only(tables, "10")[name] for name in ("members", "bills", "sponsors")})
    forecast = engine.open_session("test", "10").forecast("B3")
    assert forecast.members["newcomer"].all() and by_party(forecast)["Red"] > by_party(forecast)["Blue"]
