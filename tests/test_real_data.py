"""Known answers on the US Congress, 1993 to 2022."""

import inspect
import re

import pandas as pd
import pytest

import engine
from engine import congress
from engine.analysis.names import directory
from engine.analysis.rollcall import choose_rollcalls
from engine.analysis.search import SearchIndex
from engine.analysis.shells import shell_warning
from engine.dataset.majorities import majority_for
from engine.evaluation.protocols import last_rollcalls
from tests import parliament


def protocol_votes(us, session):
    votes = last_rollcalls(us.table("rollcalls", session)).merge(us.table("votes", session))
    return votes[votes["vote"].isin(["yea", "nay"])]


def test_every_roll_call_and_vote_is_kept(us, us_import):
    report = us_import[1]
    kept = report.table().set_index("table")["kept"]
    stored = engine.datasets().query("dataset == 'us'")
    assert kept["rollcalls"] == stored["rollcalls"].sum() == 29_147
    assert kept["votes"] == stored["votes"].sum() == 9_240_095
    assert us.table("members")["member_id"].nunique() == 1_626
    assert [note.split()[0] for note in report.notes] == ["318", "19,099"]


def test_the_protocols_counts(us):
    votes = pd.concat(protocol_votes(us, str(session)) for session in range(111, 116))
    counts = votes.groupby(["session", "bill"]).ngroups, len(votes), votes["member_id"].nunique()
    assert counts == (3_210, 1_198_408, 905)
    always_yea = (votes["vote"] == "yea").groupby(votes["session"]).mean().drop("111")
    assert round(100 * always_yea.mean(), 2) == 75.92


def test_always_yea_on_mou_time(us):
    summary = engine.benchmark("us", "mou-time", "majority").summary().set_index("subset")
    assert round(summary.loc["all", "accuracy"], 2) == 76.51


def test_always_yea_on_yang(us):
    result = engine.benchmark("us", "yang", "majority")
    assert result.scores["session"].unique().tolist() == [str(year) for year in range(1997, 2019)]
    assert round(result.summary().set_index("subset").loc["all", "accuracy"], 2) == 75.87


def test_joint_beats_the_plain_rule_on_validation_bills(us):
    result = engine.benchmark("us", "mou-random", ["sponsor-party", "joint"], sessions=[113], validation=True)
    rule, joint = result.scores.query("subset == 'all'")["log_loss"]
    assert joint < 0.85 * rule


def test_tallies_match_the_official_record(us, real_data):
    official = pd.read_csv(real_data / "checks" / "official_rollcalls.csv.gz")
    official = official.query("congress == 113 and category != 'leadership'")
    votes = us.table("votes", "113").merge(us.table("rollcalls", "113").query("kind != 'election'"))
    tallies = pd.crosstab([votes["chamber"], votes["roll"]], votes["vote"])[["yea", "nay"]]
    assert tallies.values.tolist() == official.sort_values(["chamber", "rollnumber"])[["yea", "nay"]].values.tolist()


def test_voteviews_traps(us):
    specter = us.table("votes", "111").query("member_id == 'S000709'")["party"]
    assert (specter.iloc[0], specter.iloc[-1]) == ("Republican", "Democrat")
    assert us.table("members", "113").query("member_id == 'M000133'")["chamber"].tolist() == ["House", "Senate"]
    assert us.table("rollcalls", "107").query("chamber == 'House' and roll == 21")["bill"].item() == "HRES71"
    assert "HRES611" not in set(us.table("rollcalls", "106").query("chamber == 'Senate'")["bill"])
    assert (us.table("rollcalls")["kind"] == "election").sum() == 16


@pytest.mark.parametrize(
    ("session", "bill", "chamber", "roll"),
    [("117", "H.R. 3684", "House", 368), ("113", "s2223", "Senate", 408), ("117", "S2938", "Senate", 770)],
)
def test_deciding_votes(session, bill, chamber, roll, us):
    assert choose_rollcalls(directory(us, session), bill, chamber)["roll"].tolist() == [roll]


def test_search(us):
    search = SearchIndex.of(directory(us, "113"))
    assert search.bills("minimum wage")["label"].iloc[0] == "S. 2223, Minimum Wage Fairness Act"
    assert search.members("reid")["label"].iloc[0] == "Harry Reid (D-NV)"
    assert search.members("velazquez")["state"].tolist() == ["NY"]


def test_other_vintages_of_voteviews_files(real_data):
    report = engine.import_files("samples", [real_data / "samples" / "voteview"])
    dataset = engine.open_dataset("samples")
    assert set(report.dropped["votes"]) == {"giving a president's position"}
    assert dataset.sessions == ["113", "116"] and dataset.rows("rollcalls", "116") == 720


def test_valence_follows_nominate_across_a_chamber_and_barely_within_a_party(us):
    hashtags = engine.open_session("us", "113").hashtags
    r = hashtags.correlations.set_index("party")["r"]
    assert r["All"].between(0.88, 0.97).all() and r.drop("All").between(0.1, 0.5).all()
    sides = hashtags.on_bill("H.R. 1797")["tag"]
    assert sides.iloc[0] == "#theyfeelpain" and "#waronwomen" in set(sides.tail(3))


def test_the_113ths_best_known_dissenters(us):
    first = engine.open_session("us", "113").discipline.members().drop_duplicates("chamber")
    assert first["label"].str.extract(r"(\w+) \(")[0].tolist() == ["Collins", "Matheson"]


def test_reids_nay_is_procedure_and_burrs_is_no_mismatch(us):
    gaps = engine.open_session("us", "113").gaps
    assert "#raisethewage" in set(gaps.hashtags().query("bill == 'S2223'")["hashtag"])
    cases = gaps.cases(bill="S. 2223")
    assert cases[["name", "kind", "roll", "tally", "signed"]].values.tolist() == [
        ["Harry Reid", "procedural", 408, "54-42", "cosponsor"]
    ]
    assert gaps.posts("Richard Burr", "S2223")["stance"].item() < 0


def test_the_floor_leaders_ids_are_theirs(us):
    names = us.table("members").drop_duplicates("member_id", keep="last").set_index("member_id")["name"]
    listed = re.findall(r'"([A-Z]\d{6})".*# \w+ (\w+)', inspect.getsource(congress))
    assert len(listed) > 20 and [name for id, name in listed if name.lower() not in names[id].lower()] == []


def test_the_majority_needed_matches_the_official_record(us, real_data):
    official = pd.read_csv(real_data / "checks" / "official_rollcalls.csv.gz")
    official = official.assign(session=official["congress"].astype("str"), roll=official["rollnumber"])
    rollcalls = us.table("rollcalls").merge(official[["session", "chamber", "roll", "requires"]])
    asked = rollcalls.assign(text=rollcalls["description"].fillna("")).itertuples()
    rules = [majority_for(each, federal=True) for each in asked]
    right = rollcalls["requires"] == [str(rule.share) for rule in rules]
    assert right[rollcalls["chamber"] == "House"].mean() >= 0.995 and right.mean() >= 0.945
    assert right[[not rule.assumed for rule in rules]].mean() >= 0.995


def test_a_courthouse_that_became_a_gun_law_looks_like_a_shell(us):
    listed = directory(us, "117")

    def warning(bill, chamber):
        vote = choose_rollcalls(listed, bill, chamber).iloc[0]
        return shell_warning(listed.bills.loc[bill], listed.rollcalls.query("measure == @bill"), vote)

    assert "names a building" in warning("S2938", "Senate") and "names a building" in warning("S2938", "House")
    assert warning("HR1", "House") is None and warning("HR8404", "Senate") is None


def test_the_117th_on_its_first_day(us, tmp_path, monkeypatch):
    """With the 116th before it. No vote of the 117th is read, so none is scored."""
    cut = {name: us.table(name, "116") for name in ("members", "rollcalls", "votes", "bills", "sponsors")}
    bills = us.table("bills", "117").query("introduced <= '2021-01-04'")
    sponsors = us.table("sponsors", "117").merge(bills[["bill"]]).query("not date > '2021-01-04'")
    for name, rows in {"members": us.table("members", "117"), "bills": bills, "sponsors": sponsors}.items():
        cut[name] = pd.concat([cut[name], rows.assign(**{"withdrawn": pd.NaT} if name == "sponsors" else {})])
    monkeypatch.setenv("WORDDEED_HOME", str(tmp_path / "cut"))
    engine.import_files("cut", [parliament.write(cut, tmp_path / "files")])

    forecast = engine.open_session("cut", "117", settings={"encoder": "hashing", "map_epochs": 20}).forecast("H.R. 1")
    by_party, members = forecast.members.groupby("party")["p_yea"].mean(), forecast.members.set_index("name")
    assert by_party["Democrat"] > 0.85 and by_party["Republican"] < 0.4 and 380 < forecast.odds.voting <= 435
    assert members["newcomer"][["Lauren Boebert", "Nancy Pelosi"]].tolist() == [True, False]
