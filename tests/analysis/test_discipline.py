import numpy as np
import pandas as pd
import pytest

from engine.analysis import cosponsorship, discipline


@pytest.fixture
def votes():
    """Four Reds and three Blues. The Reds tie on roll call 3, and two Blues are too few on roll call 4."""
    rolls = {1: "yyyn nnn", 2: "yyyy yyn", 3: "yynn yyy", 4: "nnna yna"}
    rows = [
        (roll, who, "Red" if who < "e" else "Blue", {"y": "yea", "n": "nay", "a": "absent"}[vote])
        for roll, cast in rolls.items()
        for who, vote in zip("abcdefg", cast.replace(" ", ""), strict=True)
    ]
    return pd.DataFrame(rows, columns=["roll", "member_id", "party", "vote"]).assign(chamber="Diet")


def test_cohesion_and_contested_votes(votes):
    lines = discipline.party_lines(votes)
    assert discipline.cohesion(lines)["cohesion"].tolist() == pytest.approx([8 / 9, 11 / 12])
    assert set(lines.query("contested")["roll"]) == {1}


def test_a_switcher_is_judged_by_the_party_of_the_day(votes):
    votes.loc[(votes["member_id"] == "d") & (votes["roll"] == 1), "party"] = "Blue"
    assert discipline.deviations(votes, discipline.party_lines(votes))["against"]["Diet"].loc[["d", "g"]].tolist() == [
        0,
        1,
    ]


def test_an_areas_deviation_is_a_mean_of_its_bills(votes):
    lines = discipline.party_lines(votes).assign(policy_area="Roads")
    lines["measure"] = np.where(lines["roll"] == 1, "B1", "B2")
    assert discipline.area_deviation(lines, min_bills=2)["deviation"].item() == pytest.approx((1 / 7 + 1 / 13) / 2)


def test_the_only_tie_between_two_parties_is_the_bridge():
    signed = dict.fromkeys("123", "abcd") | dict.fromkeys("789", "wxyz") | {"4": "abc", "5": "dw", "6": "az"}
    sponsors = pd.DataFrame([(bill, who) for bill in signed for who in signed[bill]], columns=["bill", "member_id"])
    sponsors["withdrawn"] = sponsors["member_id"].where((sponsors["bill"] == "6") & (sponsors["member_id"] == "z"))
    parties = pd.Series(list("LLLLRRRRR"), list("abcdwxyzq"))
    together = cosponsorship.affinity(sponsors, parties.index)
    assert together[0, 1] == pytest.approx(3 / 3 + 1 / 2)

    nodes = cosponsorship.positions(together, parties).set_index("member_id")
    assert nodes["across"][nodes["across"] > 0].to_dict() == pytest.approx({"d": 0.25, "w": 0.25})
    assert nodes["betweenness"][nodes["betweenness"] > 0].to_dict() == pytest.approx({"d": 0.75, "w": 0.75})
    assert sorted(nodes.groupby("community").apply(lambda rows: "".join(sorted(rows.index)))) == ["abcd", "wxyz"]
