import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import trustworthiness

from engine.analysis import profile
from engine.analysis.discipline import party_deviation
from engine.analysis.names import directory
from engine.analysis.projection import agreement_with_nominate, left_to_right
from engine.analysis.search import SearchIndex


def test_turning_a_layout_keeps_its_distances_and_puts_left_on_the_left():
    layout = pd.DataFrame({"x": [0.0, 1, 0, 1], "y": [5.0, 5, 0, 0]})
    turned = left_to_right(layout, np.array([-1, -1, 1, 1]))
    assert turned["x"].tolist() == pytest.approx([-2.5, -2.5, 2.5, 2.5])
    assert pdist(turned) == pytest.approx(pdist(layout))


@pytest.mark.parametrize("layout", ["pca", "umap"])
@pytest.mark.parametrize("model", ["joint", "vote"])
def test_the_demos_maps_keep_neighbours_and_sides(model, layout, demo):
    members = demo.map(model, layout).set_index(["member_id", "chamber"])
    assert trustworthiness(demo.embeddings(model).loc[members.index], members[["x", "y"]], n_neighbors=10) > 0.85
    assert agreement_with_nominate(demo.map(model, layout))[0] > 0.7


def test_neighbours_are_in_the_same_chamber():
    seats = pd.MultiIndex.from_tuples(zip("abcd", "HHHS", strict=True), names=["member_id", "chamber"])
    nearest = profile.neighbours(pd.DataFrame({"dim_0": [0.0, 3, 1, 0]}, index=seats), "a", "H")
    assert nearest[["member_id", "distance"]].values.tolist() == [["c", 1], ["b", 3]]


def test_signing_everything_does_not_make_the_closest_cosponsor():
    signed = {"me": "12", "friend": "12", "everyone": "12345678"}
    sponsors = pd.DataFrame(
        [(bill, who, None) for who in signed for bill in signed[who]], columns=["bill", "member_id", "withdrawn"]
    )
    assert profile.closest_cosponsors(sponsors, "me").values.tolist() == [["friend", 2, 1], ["everyone", 2, 0.25]]


def test_search_by_number_title_description_and_name(load, tables):
    tables["bills"].loc[[1, 28], "short_title"] = "Lighthouse (Repair) Act"
    tables["rollcalls"].loc[4, "description"] = "To paint every lighthouse."
    search = SearchIndex.of(directory(load(tables), "9"))
    assert search.bills("b. 2").index[0] == "B2"
    assert search.bills("LIGHTHOUSE").index.tolist() == ["B2", "B3", "B29"]
    assert search.bills("(repair").index.tolist() == ["B2", "B29"]
    assert search.members("zoe member007")["member_id"].tolist() == ["007"]
    assert search.bills(".*").empty and search.members("").empty


def test_deviation_from_the_partys_majority():
    rolls = {1: ["yea", "yea", "yea", "nay"], 2: ["nay", "nay", "absent", "nay"], 3: ["yea", "yea", "nay", "nay"]}
    rows = [(roll, who, vote) for roll in rolls for who, vote in zip("abcd", rolls[roll], strict=True)]
    votes = pd.DataFrame(rows, columns=["roll", "member_id", "vote"]).assign(chamber="Diet", party="Red")
    assert party_deviation(votes, min_votes=2)["Diet"].to_dict() == {"d": 0.5, "a": 0, "b": 0}


def test_a_bill_with_no_title_is_not_named_after_its_amendment(load, tables):
    tables["rollcalls"].loc[:1, "description"] = ["To strike out everything after the enacting clause", "Roads Act"]
    del tables["bills"]
    assert directory(load(tables), "9").bills.loc["B1", "label"] == "B1, Roads Act"
