import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from engine.sources.demo import script
from engine.sources.demo.generate import generate


@pytest.fixture(scope="module")
def legislature():
    return generate()


def test_the_seed_decides_everything(legislature):
    assert all(rows.equals(legislature.tables[name]) for name, rows in generate().tables.items())
    assert not generate(1).tables["votes"].equals(legislature.tables["votes"])


def test_two_chambers_three_sessions_and_newcomers(legislature):
    members = legislature.tables["members"]
    first, second, third = (set(rows["member_id"]) for _, rows in members.groupby("session"))
    assert members["chamber"].nunique() == 2
    assert 10 < len(second - first) < 50 and 10 < len(third - second) < 50


def test_each_planted_case_is_in_the_tables(legislature):
    tables = legislature.tables
    final = tables["rollcalls"].query("question != 'On the Amendment'").merge(tables["votes"])
    cases = legislature.cases.merge(final).merge(tables["bills"])
    assert cases["kind"].value_counts().to_dict() == {"reversal": 15, "credit": 9, "hijack": 3, "procedural": 1}
    assert set(cases["vote"]) == {"nay"}
    for case in cases.itertuples():
        own = tables["statements"].query("member_id == @case.member_id")
        said = own[own["text"].str.contains(case.short_title) & ((own["time"] - case.date).abs().dt.days < 120)]
        assert len(said) and ((said["time"] > case.date) == (case.kind == "credit")).all()
        assert said["text"].str.contains(script.WAGE_TAG).all() == (case.kind in ("hijack", "procedural"))


@pytest.mark.parametrize(("model", "least", "most"), [("joint", 0.9, 1), ("vote", -1, 0.1)])
def test_only_words_tell_the_factions_apart(model, least, most, legislature, demo):
    left = legislature.traits.query("session == '2023-24' and voice != 'Uplanders' and volume > 0")
    vectors = demo.embeddings(model).droplevel("chamber").loc[left["member_id"]]
    clusters = KMeans(2, n_init=10, random_state=0).fit_predict(vectors)
    assert least <= adjusted_rand_score(left["voice"], clusters) <= most


def test_the_leaders_nay_is_the_wage_bills_biggest_surprise(legislature, demo):
    case = legislature.cases.query("kind == 'procedural'").iloc[0]
    predictions = demo.predict(case["bill"], model="joint").set_index("member_id")
    assert predictions.query("vote == 'nay'")["p_yea"].idxmax() == case["member_id"]
    assert predictions.loc[case["member_id"], "p_yea"] > 0.7
