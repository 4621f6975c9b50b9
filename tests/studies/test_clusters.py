from types import SimpleNamespace

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import engine
from engine import UserError
from engine.exhibits.clusters import finding
from engine.sources.demo.generate import generate
from tests import parliament


@pytest.fixture(scope="module")
def voices():
    return generate().traits.query("session == '2023-24'").set_index("member_id")["voice"]


def test_joint_recovers_the_demos_factions_and_vote_does_not(demo, voices):
    found = demo.clusters("harbour")
    spoke = found.members.query("statements > 0")
    faction = spoke["member_id"].map(voices)
    assert found.suggested["joint"] == found.k == 2
    assert adjusted_rand_score(faction, spoke["cluster_joint"]) > 0.9
    assert adjusted_rand_score(faction, spoke["cluster_vote"]) < 0.1
    assert found.agreement["mean"]["models"] < 0.1 and found.agreement["mean"]["joint"] > 0.8
    # The demo's votes divide coast from inland.
    assert found.explained["vote"]["State"] > 0.9 and found.explained["joint"]["Posting volume"] < 0.2

    words = found.describe(spoke["member_id"][faction == "Dockers"]).groupby("kind").head(7)
    assert {"#unionstrong", "#picketline", "dock"} <= set(words["word"])


def test_places_can_be_left_out(demo):
    found = demo.clusters("Harbour")
    locals_ = found.members.query("state == 'DU'")["member_id"]
    assert {"#dunmarsh", "dunmarsh"} <= set(found.describe(locals_)["word"])
    assert not {"#dunmarsh", "dunmarsh"} & set(found.describe(locals_, names=False)["word"])


def test_a_window_reads_nothing_outside_it(load, tables):
    load(tables, "true")
    changed = parliament.reversed_votes(tables, "session == '9' and (date < '2019-04-02' or date > '2019-06-01')")
    edges = ("2019-04-01 23:59", "2019-06-02 00:00")
    posts = [{"member_id": f"00{who}", "time": time, "text": "#wages #now"} for time in edges for who in range(4)]
    late = {"session": "9", "bill": "B5", "member_id": "000", "role": "cosponsor", "date": "2019-06-02"}
    load(parliament.with_rows(parliament.with_rows(changed, "statements", *posts), "sponsors", late), "changed")

    def vectors(name, last):
        return engine.open_session(name, "9").between("2019-04-02", last).embeddings()

    assert vectors("true", "2019-06-01").equals(vectors("changed", "2019-06-01"))
    assert not vectors("true", "2019-06-02").equals(vectors("changed", "2019-06-02"))
    with pytest.raises(UserError, match="2020-02-01 has roll calls on 0 bills"):
        engine.open_session("true", "9").between("2020-01-01", "2020-02-01")
    with pytest.raises(UserError, match="only maps and clusters"):
        engine.open_session("true", "9").between("2019-04-02", "2019-06-01").discipline.members()


def test_a_member_is_traced_to_their_own_party_in_another_session(load, tables):
    load(tables)
    earlier, later = (engine.open_session("test", label, settings={"map_epochs": 60}) for label in ("9", "10"))
    assert set(later.paths()["session"]) == {"10"}
    earlier.embeddings()
    paths, own = later.paths().set_index(["session", "member_id"])[["x", "y"]], later.map().set_index("member_id")
    pd.testing.assert_frame_equal(paths.loc["10"], own[["x", "y"]], atol=1e-3)
    # 000 was a Red, and has left.
    assert (own.groupby("party")[["x", "y"]].mean() - paths.loc["9", "000"]).pow(2).sum(axis=1).idxmin() == "Red"


def test_too_few_members_are_refused(load, tables):
    load(tables)
    with pytest.raises(UserError, match="this choice has 5"):
        engine.open_session("test", "9").clusters("Red")


@pytest.mark.parametrize(
    ("vote", "joint", "said"),
    [
        (None, None, "No clear clusters"),
        (2, None, "With words, there are none"),
        (None, 3, "With words, 3 clear clusters appear"),
        (2, 3, "show 2 clear clusters, and with words there are 3"),
    ],
)
def test_the_finding_names_each_models_number_of_clusters(vote, joint, said):
    assert said in finding(SimpleNamespace(suggested={"vote": vote, "joint": joint}))
