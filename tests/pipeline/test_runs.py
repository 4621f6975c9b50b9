import pytest

import engine
from engine import UserError
from engine.pipeline import ensure, folds
from engine.store.runs import STAGES, Run
from tests import parliament


def folders(session="9", **about):
    run = Run.of(engine.open_dataset("test"), session, **about)
    return {stage: run.folder(stage) for stage in STAGES}


def stale(before, after):
    return [stage for stage in STAGES if before[stage] != after[stage]]


def test_a_stage_goes_stale_when_what_it_reads_changes(load, tables):
    load(tables)
    first, later = folders(), folders("10")
    fitted = [stage for stage in STAGES if stage not in ("text", "corpus", "gaps")]
    assert stale(first, folders(seed=1)) == stale(first, folders(changes={"dropout": 0.1})) == fitted
    assert stale(first, folders(changes={"k": 2})) == ["text", *fitted]
    assert stale(first, folders(changes={"reader": "none"})) == ["gaps", "drivers"]

    load(parliament.reversed_votes(tables, "session == '10'") | {"members": tables["members"].assign(caucus="Tea")})
    assert stale(first, folders()) == []
    load(parliament.reversed_votes(tables, "session == '9' and roll == 1"))
    assert set(stale(first, folders())) == {"gaps", *fitted} and stale(later, folders("10")) == ["forecast", "across"]
    load(parliament.with_rows(tables, "statements", {"member_id": "000", "time": "2019-02-01", "text": "New"}))
    assert stale(first, folders()) == [stage for stage in STAGES if stage != "across"]
    load(tables | {"members": tables["members"].assign(state="E")})
    assert "map" in stale(later, folders("10"))


def test_changed_data_never_serves_a_stale_run(load, tables):
    load(tables)
    before = engine.open_session("test", "9").predict("B1", model="joint")["vote"]
    load(parliament.reversed_votes(tables, "bill == 'B1'"))
    assert (engine.open_session("test", "9").predict("B1", model="joint")["vote"] != before).all()


def test_a_run_is_built_once_and_holds_no_pickle(load, tables):
    run, steps = Run.of(load(tables), "9"), []
    ensure(run, ["folds", "map"])
    ensure(run, ["folds", "map"], lambda done, message: steps.append(message))
    assert steps == []
    assert {path.suffix for path in run.root.glob("*/*")} == {".parquet", ".safetensors", ".json"}


def test_a_stage_that_fails_leaves_nothing_and_a_damaged_one_is_rebuilt(load, tables, monkeypatch):
    run = Run.of(load(tables), "9")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(folds.files, "save", lambda model, path: path.write_text("half") / 0)
        ensure(run, ["folds"])
    assert [path.name.split("-")[0] for path in run.root.iterdir() if path.is_dir()] == ["text"]

    whole = ensure(run, ["folds"]).read("folds", "predictions")
    path = run.folder("folds") / "predictions.parquet"
    for damage in (b"cut short", path.read_bytes()[::-1]):
        path.write_bytes(damage)
        said = []
        assert (
            ensure(run, ["folds"], lambda _, text, said=said: said.append(text))
            .read("folds", "predictions")
            .equals(whole)
        )
        assert any("damaged" in text for text in said)


def test_the_three_required_tables_are_enough(load, tables):

    least = {"votes": tables["votes"]}
    least["members"] = tables["members"][["session", "chamber", "member_id", "name", "party"]]
    least["rollcalls"] = tables["rollcalls"][["session", "chamber", "roll", "date"]]
    load(least)
    session = engine.open_session("test", "9")
    assert session.predict(roll=4, model="joint")["p_yea"].between(0, 1).all()
    assert session.map()[["x", "y"]].notna().all(axis=None)
    assert session.topics("000").empty and session.cosponsors("000").empty


def test_too_few_bills_are_refused(load, tables):
    load(tables | {"rollcalls": tables["rollcalls"].query("roll <= 6")})
    with pytest.raises(UserError, match="roll calls on 3 bills"):
        engine.open_session("test", "9").predict("B1", model="joint")


def test_a_yea_to_table_is_opposition(load, tables):
    load(tables, "passage")
    tabled = parliament.reversed_votes(tables, "roll == 8")
    tabled["rollcalls"] = tables["rollcalls"].assign(
        question=tables["rollcalls"]["question"].mask(tables["rollcalls"]["roll"] == 8, "On Motion to Table")
    )
    load(tabled, "tabled")
    passage, table = (engine.open_session(name, "9") for name in ("passage", "tabled"))
    assert (
        table.predict("B4", model="joint")["p_yea"] + passage.predict("B4", model="joint")["p_yea"]
    ).tolist() == pytest.approx([1] * 15)
    assert table.predict("B5", model="joint").equals(passage.predict("B5", model="joint"))
