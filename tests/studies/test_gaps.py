"""Known answers on the test parliament, in which one bill is given a name, a split vote, and some talk."""

import json

import numpy as np
import pandas as pd
import pytest

import engine
from engine import UserError
from engine.analysis.gaps.rates import rates
from engine.pipeline import gaps as stage
from tests.parliament import with_rows

DAY = pd.Timestamp("2021-03-28")
YEAS = ["003", "006", "009", "012", "004", "007", "010", "013"]
#: Of the Reds, who back the bill, 015 alone votes nay. So do 016 and the Blues.
RED, BLUE, OTHER_BLUE = "015", "002", "005"


@pytest.fixture
def study(tables, load):
    def study(*posts, question="On Passage", result="Passed", flip=False, more=None, leader=None, settings=None):
        """Each post is a member, the days from the vote on B3, and a text."""
        changed = {name: rows.copy() for name, rows in tables.items()}
        bills, rollcalls, votes = changed["bills"], changed["rollcalls"], changed["votes"]
        title = "To clean up polluted rivers and restore wetlands."
        bills.loc[bills["bill"] == "B3", ["title", "short_title", "policy_area"]] = title, "Clean Rivers Act", "Water"
        bills.loc[bills["bill"] == "B4", "short_title"] = "Quiet Skies Act of 2021"
        rollcalls.loc[rollcalls["roll"] == 6, ["question", "result"]] = question, result
        rollcalls.loc[rollcalls["roll"] == 5, "result"] = "Failed"
        rollcalls.loc[(rollcalls["roll"] == 50) & (rollcalls["session"] == "10"), "date"] = "2021-12-01"
        on_it = votes["roll"] == 6
        votes.loc[on_it, "vote"] = np.where(votes["member_id"][on_it].isin(YEAS) != flip, "yea", "nay")
        changed["members"]["floor_leader"] = np.where(changed["members"]["member_id"] == leader, "Yes", "")
        rows = [
            {"member_id": member, "time": f"{DAY + pd.Timedelta(days=days):%Y-%m-%d} 12:00:00", "text": text}
            for member, days, text in posts
        ]
        changed = with_rows(changed, "statements", *[row | {"url": "https://example.org/post"} for row in rows])
        load(more(changed) if more else changed)
        return engine.open_session("test", "10", settings=settings).gaps

    return study


def found(gaps, **filters):
    return sorted(gaps.cases(**filters)[["member_id", "kind"]].itertuples(index=False, name=None))


def test_each_way_of_naming_a_bill_and_each_kind(study):
    gaps = study(
        (RED, -3, "I will vote for the Clean Rivers Act."),
        (BLUE, 119, "Great news: #CleanRivers Act funding is coming to our town!"),
        (OTHER_BLUE, 121, "Great news: Clean Rivers Act funding is coming to our town!"),
        ("003", -1, "I oppose B. 3."),
        ("006", 5, "I oppose #B3."),
        ("008", -1, "I will vote for the bill to clean up our polluted rivers and wetlands."),
        ("009", -1, "I support the Clean Rivers Act."),
        ("011", -1, "I oppose the Clean Rivers Act. Our rivers deserve better."),
    )
    assert found(gaps) == [(BLUE, "credit"), ("003", "reversal"), ("008", "reversal"), (RED, "reversal")]
    case = gaps.cases(member=RED).iloc[0]
    assert case["evidence"] == "2021-03-25: I will vote for the Clean Rivers Act. https://example.org/post"
    assert (case["bill"], case["roll"], case["vote"], case["tally"], case["notes"]) == ("B3", 6, "nay", "8-7", "")
    assert found(gaps, kind="Credit", party="blue", policy_area="water", bill="b 3") == [(BLUE, "credit")]
    assert gaps.rates("party").set_index("party").loc["Blue", ["cases", "stances"]].tolist() == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Not so fast. RT @mayor: I support the Clean Rivers Act",
        'The mayor told me "I support the Clean Rivers Act with all my heart".',
        "I support the Quiet Skies Act. The Clean Rivers Act is next week.",
        "I support my amendment to the Clean Rivers Act.",
        "I support the Northern Clean Rivers Act.",
        "Happy Lantern Night! I support our town's parade.",
        "Republicans: We need to pass the Clean Rivers Act.",
        "I supported the Clean Rivers Act when it was sound. Now it is a sham.",
        "I was proud to vote for the Clean Rivers Act.",
        "Vitamin b 3 is good, and I support b 3 for all.",
    ],
)
def test_these_are_no_case(text, study):
    assert found(study((RED, -1, text)), bill="B3") == []


def test_a_press_release_is_read_passage_by_passage(study):
    filler = "The week was a long one for the whole of the chamber, with hearings on every day of it. " * 5
    release = (
        f"{filler}\n\n“The Clean Rivers Act is a disaster for us,” said Jo Li, a grocer.\n\n"
        f"“I am proud to support the Clean Rivers Act,” said Rep. Member015.\n\n{filler}"
    )
    gaps = study((RED, -2, release), (BLUE, -2, release))
    assert found(gaps) == [(RED, "reversal")] and "hearings" not in gaps.cases()["evidence"].item()


def test_a_later_passage_may_call_it_this_bill(study):
    filler = "It has been in committee since the winter, where both sides had their say at length. " * 5
    gaps = study((RED, -2, f"The Clean Rivers Act comes up on Sunday.\n\n{filler}\n\nI will vote for this bill."))
    assert found(gaps) == [(RED, "reversal")]


def test_a_yea_on_a_motion_to_table_opposes_the_bill(study):
    backs = "I support the Clean Rivers Act."
    gaps = study((RED, -1, backs), ("003", -1, backs), question="On the Motion to Table", flip=True)
    assert gaps.cases()[["member_id", "vote", "kind"]].values.tolist() == [[RED, "yea", "reversal"]]


@pytest.mark.parametrize(
    ("member", "leader", "result", "kind"),
    [
        (RED, RED, "Rejected", "procedural"),
        (RED, "003", "Rejected", "reversal"),
        (RED, RED, "Passed", "reversal"),
        (BLUE, BLUE, "Rejected", "reversal"),
    ],
)
def test_only_a_leader_who_leaves_their_party_on_a_failed_vote_is_procedural(member, leader, result, kind, study):
    gaps = study((member, -1, "I support the Clean Rivers Act."), question="On Cloture", result=result, leader=leader)
    assert found(gaps) == [(member, kind)]


def test_a_leader_who_spoke_against_it_is_no_case(study):
    assert found(study((RED, -1, "I oppose the Clean Rivers Act."), result="Failed", leader=RED)) == []


def campaign(sign="#"):
    slogan = f"Our polluted rivers and wetlands can't wait for this vote. Time to {sign}SaveTheWater!"
    posts = [(member, -1, slogan) for member in [*YEAS, RED]]
    posts += [(member, -1, f"Happy {sign}LanternNight to all who celebrate it, before we vote!") for member in YEAS]
    return [
        *posts,
        (BLUE, -1, f"Their {sign}SaveTheWater bill would kill jobs."),
        (OTHER_BLUE, -1, f"{sign}SaveTheWater"),
    ]


def test_a_hashtag_links_by_meaning_and_not_by_its_date_and_is_no_stance_in_itself(study):
    gaps = study(*campaign())
    assert gaps.hashtags()[["bill", "hashtag"]].values.tolist() == [["B3", "#savethewater"]]
    assert found(gaps) == [(RED, "reversal")] and gaps.cases()["hashtags"].item() == "#savethewater"
    assert gaps.said("B3").set_index("member_id")["said"][BLUE] < 0


def test_the_signs_of_hashtags_do_not_matter(study):
    assert found(study(*campaign(sign=""))) == [(RED, "reversal")]


def test_the_other_sides_slogan_is_no_support(study):
    slogan = "Vote today to keep our polluted rivers and wetlands in local hands. Time to #KeepItLocal!"
    gaps = study(*[(member, -1, slogan) for member in (BLUE, OTHER_BLUE, "008", "011", "014")])
    assert list(gaps.hashtags()["hashtag"]) == ["#keepitlocal"] and found(gaps) == []


def test_praise_for_what_a_bill_funds(study):
    told = "The Clean Rivers Act sets up the Wetland Repair Fund to restore our polluted rivers."
    praise = "Pleased that our town has won $2 million from the Wetland Repair Fund."
    gaps = study(*[(member, 2, told) for member in YEAS], (BLUE, 60, praise))
    assert found(gaps) == [(BLUE, "credit")]


def test_it_says_when_the_text_may_have_changed(study):
    gaps = study((RED, -20, "I support the Clean Rivers Act."), question="On Concurring in the Senate Amendment")
    assert "other chamber" in gaps.cases()["notes"].item() and found(gaps, changed=False) == []
    assert gaps.rates(changed=False)["cases"].sum() == 0 < gaps.rates()["cases"].sum()


def test_it_says_when_a_bill_is_a_shell(study):
    def replaced(tables):
        tables["rollcalls"].loc[tables["rollcalls"]["roll"] == 6, "description"] = "Making appropriations for defence"
        return tables

    assert "shell" in study((RED, -20, "I support B3."), more=replaced).cases()["notes"].item()


def test_a_stance_does_not_depend_on_the_vote_that_it_is_set_against(study):
    def flipped(tables):
        tables["votes"].loc[(tables["votes"]["roll"] == 6) & (tables["votes"]["member_id"] == RED), "vote"] = "yea"
        return tables

    before = study(*campaign()).posts(RED, "B3")
    after = study(*campaign(), more=flipped).posts(RED, "B3")
    assert before["stance"].tolist() == after["stance"].tolist() == [0.8]
    assert (before["at_odds"].item(), after["at_odds"].item()) == (True, False)


def test_the_reader_sees_only_passages_at_odds_and_can_overrule_them(study, monkeypatch):
    asked = []

    def reader(passages, claims):
        asked.extend(zip(passages, claims, strict=True))
        return np.array([0.1 if "Not!" in passage else 0.99 for passage in passages])

    monkeypatch.setattr(stage, "Entailment", lambda name: reader)
    monkeypatch.setattr(engine.settings.Settings, "stance_reader", "any")
    backs = "I support the Clean Rivers Act."
    gaps = study((RED, -1, backs), (BLUE, -1, f"{backs} Not!"), ("003", -1, f"Yes, {backs}"))
    assert found(gaps) == [(RED, "reversal")]
    assert sorted(asked) == [(text, "The author supports the Clean Rivers Act.") for text in (backs, f"{backs} Not!")]


def test_dismissals_outlast_new_data_and_retraining(study, home):
    posts = [*campaign(), (BLUE, 9, "Proud to support the Clean Rivers Act.")]
    gaps = study(*posts)
    gaps.dismiss("b3", member="Member002", note="=A typo")
    gaps.dismiss("B3", link="#SaveTheWater", note="Too broad")
    gaps = study(*posts, ("003", 1, "Good morning."), settings={"max_tokens": 64})
    assert found(gaps) == [] and gaps.rates()["cases"].sum() == 0
    notes = gaps.cases(dismissed=True).set_index("member_id")["dismissal_note"]
    assert notes.to_dict() == {BLUE: "=A typo", RED: "Too broad"} and gaps.hashtags()["dismissed"].all()

    gaps.restore("B3", link="save the water")
    assert found(gaps) == [(RED, "reversal")]
    with pytest.raises(UserError, match="no link"):
        gaps.dismiss("B3", link="#LanternNight")

    path = home / "datasets" / "test" / "dismissals.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 2}))
    with pytest.raises(UserError, match="later Word & Deed"):
        gaps.dismiss("B3", member=RED)


@pytest.mark.parametrize("kept", [[], ["statements"], ["bills"]])
def test_a_dataset_with_nothing_to_read_has_no_cases(kept, tables, load):
    load({name: tables[name] for name in ("members", "rollcalls", "votes", *kept)})
    session = engine.open_session("test", "10")
    gaps = session.gaps
    assert session.read("drivers", "effects").empty
    assert gaps.cases().empty and gaps.links().empty and gaps.hashtags().empty and gaps.rates("session").empty


def test_the_interval_is_wilsons_until_cases_cluster_on_a_bill():
    spread = pd.DataFrame({"party": "Red", "bill": range(100), "is_case": np.arange(100) < 10})
    assert rates(spread, "party")[["rate", "low", "high"]].round(3).values.tolist() == [[0.1, 0.055, 0.174]]
    assert rates(spread.assign(bill=np.arange(100) // 10), "party")["high"].item() > 0.35


@pytest.mark.parametrize("session", ["2019-20", "2021-22", "2023-24"])
def test_the_demos_planted_cases_are_found_and_no_others(session, demo):
    from engine.sources.demo.generate import generate

    planted = generate().cases.query("session == @session and kind != 'hijack'")
    cases, columns = engine.open_session("demo", session).gaps.cases(), ["member_id", "bill", "kind"]
    assert sorted(cases[columns].values.tolist()) == sorted(planted[columns].values.tolist())


def test_a_hashtags_effect_is_the_change_when_the_model_is_refused_it(demo):
    from engine.features.docket import ballots_of, build_docket
    from engine.features.graph import place
    from engine.models import files
    from engine.pipeline.hindsight import look_back

    case, seen = demo.gaps.cases(kind="procedural").iloc[0], look_back(demo.run)
    topic, effect = demo.gaps.drivers(case).iloc[0]
    rollcall = seen.rollcalls.query("chamber == @case.chamber and roll == @case.roll")
    docket = build_docket(
        seen.visible, rollcall, ballots_of(seen.visible, rollcall).query("member_id == @case.member_id")
    )
    ballot = demo.ballots(case["chamber"], case["roll"]).set_index("member_id").loc[case["member_id"]]
    model = files.load(demo.run.folder("folds") / f"joint-{ballot['fold']}.safetensors")
    placed = place(model.frozen, docket, model.settings, model.encoder)
    seat = placed.ballot_seats[0]
    node = len(placed.graph.x["member"]) - len(placed.seats) + seat
    placed.graph.edges["topic", "uses", "member"][node, list(seen.topics.nodes["topic"]).index(topic)] = 0
    assert effect == pytest.approx(ballot["p_joint"] - model.chances(placed)[seat, 0], rel=0.15) and abs(effect) > 1e-4
