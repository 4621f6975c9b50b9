"""Change what must not matter, and find the same predictions."""

import pandas as pd
import pytest

import engine
from engine.models import FOLDED, MODELS
from tests import parliament


def shown(name, bill):
    session = engine.open_session(name, "9")
    return pd.DataFrame({model: session.predict(bill, model=model)["p_yea"] for model in (*FOLDED, "triplet")})


def benchmarked(name, protocol, models=MODELS):
    session = "2023" if protocol == "yang" else "10"
    return engine.benchmark(name, protocol, models, sessions=[session], keep_predictions=True, jobs=1).predictions


def test_reversing_every_vote_on_a_bill_leaves_its_predictions_unchanged(load, tables):
    load(tables, "true")
    load(parliament.reversed_votes(tables, "bill == 'B7'"), "reversed")
    assert shown("true", "B7").equals(shown("reversed", "B7"))
    # The reversal did reach the models of the other folds.
    assert not all(shown("true", f"B{number}").equals(shown("reversed", f"B{number}")) for number in range(1, 7))


def test_what_came_after_a_vote_or_derives_from_it_changes_nothing(load, tables):
    load(tables, "true")
    late = {"session": "9", "bill": "B7", "role": "cosponsor", "date": "2019-04-17"}
    changed = parliament.with_rows(tables, "sponsors", late | {"member_id": "002"}, late | {"member_id": "005"})
    changed = parliament.with_rows(
        changed,
        "statements",
        *[{"member_id": who, "time": "2019-12-01", "text": "#late #wages"} for who in ("002", "003", "004")],
    )
    changed["bills"] = tables["bills"].assign(
        summary="Passed easily", summary_date="2019-12-01", short_title="Winning Act", policy_area="Victory"
    )
    changed["bills"].loc[6, "summary_date"] = "2019-04-17"
    changed["sponsors"].loc[changed["sponsors"]["bill"] == "B7", "withdrawn"] = "2019-04-18"
    changed["members"] = tables["members"].assign(nominate_dim1=0.9, nominate_dim2=-0.9)
    changed["rollcalls"] = tables["rollcalls"].assign(result="Failed")
    load(changed, "changed")
    assert shown("true", "B7").equals(shown("changed", "B7"))


def test_what_came_before_a_vote_does_count(load, tables):
    load(tables, "true")
    tables["bills"].loc[6, ["summary", "summary_date"]] = ["taxes markets defence", "2019-04-16"]
    load(tables, "changed")
    assert not shown("true", "B7")["joint"].equals(shown("changed", "B7")["joint"])


def test_mou_random_never_reads_its_test_votes(load, tables):
    load(tables, "true")
    predictions = benchmarked("true", "mou-random")
    tested = tables["rollcalls"].query("session == '10' and roll in @predictions.roll")["bill"].tolist()
    assert len(tested) == 5
    load(parliament.reversed_votes(tables, f"session == '10' and bill in {tested}"), "changed")
    assert predictions.equals(benchmarked("changed", "mou-random"))


def test_mou_time_reads_nothing_of_the_test_session_but_its_bills(load, tables):
    load(tables, "true")
    changed = parliament.reversed_votes(tables, "session == '10'")
    changed["statements"] = tables["statements"].query("time < '2021'")
    changed["sponsors"] = tables["sponsors"].query("session == '9' or bill not in ('B26', 'B27', 'B28')")
    load(changed, "changed")
    assert benchmarked("true", "mou-time").equals(benchmarked("changed", "mou-time"))


def test_yang_reads_nothing_of_the_test_year_but_its_bills_nor_who_will_be_away(load, tables):
    tables = parliament.five_years(tables)
    load(tables, "true")
    changed = parliament.reversed_votes(tables, "session == '10'")
    away = (changed["votes"]["session"] == "10") & (changed["votes"].index % 7 == 0)
    changed["votes"] = changed["votes"].assign(vote=changed["votes"]["vote"].mask(away, "absent"))
    changed["sponsors"] = tables["sponsors"].query("session == '9' or bill not in ('B26', 'B27', 'B28')")
    load(changed, "changed")
    assert benchmarked("true", "yang").equals(benchmarked("changed", "yang"))
    assert not benchmarked("true", "yang", "triplet-true").equals(benchmarked("changed", "yang", "triplet-true"))


@pytest.mark.parametrize("protocol", ["mou-random", "mou-time"])
def test_the_benchmark_is_not_told_the_question(protocol, load, tables):
    load(tables, "true")
    load(tables | {"rollcalls": tables["rollcalls"].assign(question="On Motion to Table")}, "changed")
    models = (*FOLDED, "triplet")
    assert benchmarked("true", protocol, models).equals(benchmarked("changed", protocol, models))
