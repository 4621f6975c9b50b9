import pandas as pd

from engine.analysis import rollcall

BALLOTS = pd.DataFrame(
    [
        ("a", "yea", 0.9),
        ("b", "nay", 0.6),
        ("c", "yea", 0.2),
        ("d", "nay", 0.1),
        ("e", "nay", 0.8),
        ("f", "absent", 0.5),
    ],
    columns=["member_id", "vote", "p_joint"],
).assign(announced=pd.array([None, None, None, None, True, None], dtype="boolean"), p_vote=0.0, p_majority=1.0)


def test_tallies_cover_the_same_members():
    assert (str(rollcall.actual_tally(BALLOTS)), str(rollcall.predicted_tally(BALLOTS, "joint"))) == ("2-2", "2-2")
    assert rollcall.close_calls(BALLOTS, "joint") == 1


def test_surprises_run_from_the_least_expected():
    assert rollcall.surprises(BALLOTS.query("member_id != 'e'"), "joint")["member_id"].tolist() == ["c", "b"]


def test_every_model_is_scored_on_the_same_votes():
    scores = rollcall.scorecard(BALLOTS.assign(**{"p_sponsor-party": [1, 0, 1, 0, 0, 0]}))
    assert scores["accuracy"].to_dict() == {"majority": 40, "sponsor-party": 100, "vote": 60, "joint": 40}
