import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import engine
from engine import UserError
from engine.dataset.schema import TABLES
from tests import parliament

DIES_AT_THE_LAST_TABLE = """
import os, sys, engine
engine.import_files("test", [sys.argv[1]], progress=lambda step: step == "Storing follows" and os._exit(9))
"""


def snapshot(name="test"):
    dataset = engine.open_dataset(name)
    return {table: dataset.table(table).to_csv() for table in TABLES}


def files(home):
    return {path: path.stat().st_mtime_ns for path in home.rglob("*.*")}


def test_importing_twice_changes_nothing(load, tables, tmp_path, home):
    load(tables)
    before = files(home)
    assert not engine.import_files("test", [tmp_path / "files" / "test"]).changed
    assert files(home) == before


def test_a_row_replaces_the_one_with_its_key(load, tables, tmp_path):
    load(tables)
    corrected = tables["votes"].head(1).assign(vote="absent")
    engine.import_files("test", [parliament.write({"votes": corrected}, tmp_path / "fix")])
    votes = engine.open_dataset("test").table("votes")
    assert len(votes) == len(tables["votes"])
    assert votes.query("vote == 'absent'")[["session", "roll", "member_id"]].values.tolist() == [["9", 1, "000"]]


def test_a_failed_import_leaves_the_dataset_as_it_was(load, tables, tmp_path):
    load(tables)
    before = snapshot()
    broken = parliament.with_rows(parliament.reversed_votes(tables, "roll > 0"), "statements", {"text": "When?"})
    with pytest.raises(UserError, match="time is empty"):
        engine.import_files("test", [parliament.write(broken, tmp_path / "broken")])
    assert snapshot() == before


def test_a_killed_import_leaves_the_dataset_as_it_was(load, tables, tmp_path):
    load(tables)
    before = snapshot()
    folder = parliament.write(parliament.reversed_votes(tables, "roll > 0"), tmp_path / "new")
    assert subprocess.run([sys.executable, "-c", DIES_AT_THE_LAST_TABLE, folder]).returncode == 9
    assert snapshot() == before
    assert engine.import_files("test", [folder]).changed


def test_two_imports_at_once_both_land(tables, tmp_path):
    folders = [
        parliament.write(
            {name: tables[name].query(f"session == '{label}'") for name in ("members", "rollcalls", "votes")},
            tmp_path / label,
        )
        for label in ("9", "10")
    ]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda folder: engine.import_files("test", [folder]), folders))
    assert len(engine.open_dataset("test").table("votes")) == len(tables["votes"])


def test_sessions_are_ordered_by_date_and_own_their_statements(load, tables):
    dataset = load(tables)
    assert dataset.sessions == ["9", "10"] == dataset.sessions_in("9-10")
    assert set(dataset.table("statements", "10")["time"].dt.year) == {2021}
    assert dataset.rows("statements", "10") == 60
    assert dataset.last_date("statements") == pd.Timestamp("2021-02-16")


def test_a_later_format_is_refused(load, tables, home):
    load(tables)
    path = home / "datasets" / "test" / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    with pytest.raises(UserError, match="later Word & Deed"):
        engine.open_dataset("test")


@pytest.mark.parametrize("name", ["../up", "a/b", "", ".hidden", "demo"])
def test_names_that_cannot_be_imported_into(name, tables, tmp_path, home):
    with pytest.raises(UserError):
        engine.import_files(name, [parliament.write(tables, tmp_path / "files")])
    assert not home.exists()


def test_settings_are_checked_and_kept(load, tables):
    load(tables)
    engine.configure("test", {"party.Red.side": "left", "k": "3"})
    for bad in ({"k": "many"}, {"timezone": "Mars"}, {"party.Red.colour": "red"}, {"colour": "1"}, {"dropout": "1"}):
        with pytest.raises(UserError):
            engine.configure("test", bad)
    values = engine.configure("test").set_index("setting")["value"]
    assert (values["party.Red.side"], values["k"], values["timezone"]) == ("left", "3", "UTC")
