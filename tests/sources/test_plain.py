import zipfile

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import engine
from engine import UserError
from engine.sources import grids, limits
from tests import parliament


def stored(name, tables):
    dataset = engine.open_dataset(name)
    return {table: dataset.table(table).to_csv() for table in tables}


def as_a_european_spreadsheet(rows, path):
    rows = rows.rename(columns=lambda name: f" {name.replace('_', ' ').title()}")
    for column in rows.columns.intersection([" Date", " Introduced"]):
        rows[column] = pd.to_datetime(rows[column]).dt.strftime("%d.%m.%Y")
    body = rows.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n")
    path.with_suffix(".CSV").write_bytes(f"Export of the Diet\r\n\r\n{body};;\r\n\r\n".encode("cp1252"))


def as_a_workbook(rows, path):
    rows.to_excel(path.with_suffix(".xlsx"), startrow=2, index=False)


SAVED = {
    "european": as_a_european_spreadsheet,
    "workbook": as_a_workbook,
    "bom": lambda rows, path: rows.to_csv(path.with_suffix(".csv"), index=False, encoding="utf-8-sig"),
    "utf16": lambda rows, path: rows.to_csv(path.with_suffix(".txt"), index=False, sep="\t", encoding="utf-16"),
    "gzip": lambda rows, path: rows.to_csv(path.with_suffix(".csv.gz"), index=False),
    "parquet": lambda rows, path: rows.to_parquet(path.with_suffix(".parquet")),
    "shuffled": lambda rows, path: rows.iloc[::-1, ::-1].to_csv(path.with_suffix(".csv"), index=False),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_dataset(form, load, tables, tmp_path):
    load(tables, "clean")
    (tmp_path / form).mkdir()
    for name, rows in tables.items():
        SAVED[form](rows, tmp_path / form / name)
    engine.import_files(form, [tmp_path / form])
    assert stored(form, tables) == stored("clean", tables)


def test_a_zip_of_folders_and_a_workbook_of_sheets(load, tables, tmp_path):
    load(tables, "clean")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive, pd.ExcelWriter(tmp_path / "all.xlsx") as workbook:
        for name, rows in tables.items():
            archive.writestr(f"{name}/part1.csv", rows.to_csv(index=False))
            rows.to_excel(workbook, sheet_name=name.title(), index=False)
    for form in ("zip", "xlsx"):
        engine.import_files(form, [tmp_path / f"all.{form}"])
        assert stored(form, tables) == stored("clean", tables)


@pytest.mark.parametrize(
    ("index", "heading", "suffix"),
    [
        (["session", "chamber", "member_id"], "{}", "csv"),
        (["session", "member_id"], "Roll {}", "xlsx"),
        (["session", "name"], "V{}", "csv"),
    ],
)
def test_votes_with_a_column_for_each_roll_call(index, heading, suffix, load, tables, tmp_path):
    load(tables, "clean")
    votes = tables["votes"].merge(tables["members"]).replace({"vote": {"yea": "Aye", "nay": "N"}})
    wide = votes.pivot(index=index, columns="roll", values="vote").rename(columns=heading.format).reset_index()
    path = (
        parliament.write({name: tables[name] for name in tables if name != "votes"}, tmp_path / "wide")
        / f"divisions.{suffix}"
    )
    wide.to_csv(path, index=False) if suffix == "csv" else wide.to_excel(path, index=False, startrow=2)
    engine.import_files("wide", [path.parent])
    assert stored("wide", tables) == stored("clean", tables)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("member_id,1,2\n000,Y,N\n007,Y,N\n", "row 3, column 1: this fits more than one .* Add the columns session"),
        ("session,member_id,1,2\n9,007,Y,6\n", "row 2, column 2: '6' is not one of yea"),
    ],
)
def test_wide_votes_that_are_ambiguous(content, message, load, tables, tmp_path):
    load(tables)
    (tmp_path / "votes.csv").write_text(content)
    with pytest.raises(UserError, match=f"votes.csv, {message}"):
        engine.import_files("test", [tmp_path / "votes.csv"])


NAMES = st.text("aZé'\" ,;|\n0", min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(st.from_regex(r"0[0-9]{1,3}", fullmatch=True), NAMES, min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["", "Members\n", "\nThe name of each member, by party\n\n"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_any_ids_and_names_survive_any_way_of_saving(tmp_path, names, separator, encoding, above, case):
    rows = pd.DataFrame(
        {"session": "1", "chamber": "Diet", "member_id": list(names), "name": names.values(), "party": "Red"}
    )
    (tmp_path / "members.csv").write_bytes(
        (above + rows.rename(columns=case).to_csv(sep=separator, index=False)).encode(encoding)
    )
    engine.import_files("test", [tmp_path / "members.csv"])
    assert engine.open_dataset("test").table("members").set_index("member_id")["name"].to_dict() == names
    engine.delete_dataset("test")


def test_a_file_too_large_to_hold_as_text_gives_the_same_dataset(load, tables, monkeypatch):
    load(tables, "clean")
    monkeypatch.setattr(grids, "_SAMPLE", 200)
    load(tables)
    assert stored("test", tables) == stored("clean", tables)


def test_letter_case_may_differ_between_files(load, tables):
    load(tables, "clean")
    load(tables | {"votes": tables["votes"].assign(chamber="DIET", vote=tables["votes"]["vote"].str.upper())})
    assert stored("test", tables) == stored("clean", tables)


def test_every_row_is_kept_or_dropped_with_a_reason(tables, tmp_path):
    first = tables["votes"].iloc[0].to_dict()
    odd = [first, first | {"member_id": "999"}, first | {"roll": 999}, first | {"vote": ""}]
    report = engine.import_files("test", [parliament.write(parliament.with_rows(tables, "votes", *odd), tmp_path)])
    votes = report.table().set_index("table").loc["votes"]
    assert (votes["read"], votes["kept"], votes["dropped"]) == (1504, 1500, 4)
    assert len(report.dropped["votes"]) == 4
    assert len(engine.open_dataset("test").table("votes")) == 1500


def test_statements_by_handle(load, tables, tmp_path):
    load({name: tables[name] for name in ("members", "rollcalls", "votes")})
    added = {
        "accounts": pd.DataFrame({"handle": ["ZoeM"], "member_id": ["007"]}),
        "statements": pd.DataFrame({"handle": ["@zoem", "nobody"], "time": "2019-02-01", "text": ["Hello", "Who?"]}),
    }
    report = engine.import_files("test", [parliament.write(added, tmp_path / "more")])
    assert engine.open_dataset("test").table("statements")[["member_id", "text"]].values.tolist() == [["007", "Hello"]]
    assert any("nobody" in note for note in report.notes)


def test_members_keep_the_users_own_columns(load, tables):
    dataset = load(tables | {"members": tables["members"].assign(Caucus="Rural")})
    assert set(dataset.table("members")["caucus"]) == {"Rural"}
    refreshed = load(tables | {"members": tables["members"].assign(state="W")}).table("members")
    assert refreshed[["caucus", "state"]].drop_duplicates().values.tolist() == [["Rural", "W"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("votes.csv", "session,chamber,roll,vote\n9,Diet,1,yea\n", "no column member_id"),
        ("votes.csv", "session,chamber,roll,member_id,vote\n9,Diet,1,000,yea\n", "None of the 1 rows of votes"),
        ("bills.csv", "Bills\nsession,bill,title\n\n9,B1,Wages, hours\n", "row 4 has 4 cells"),
        ("bills.csv", 'session,bill,title\n9,B1,"Wages\n9,B2,Hours\n', "quotation mark"),
        ("bills.csv", "session,bill,Bill\n9,B1,B2\n", "more than one column bill"),
        ("bills.parquet", "not parquet", "cannot be read"),
        ("bills.xlsx", "not a workbook", "cannot be read"),
        ("bills.zip", "not a zip", "cannot be read"),
        ("bills.csv", "session,bill\n", "no rows to import in bills.csv"),
        ("bills.csv", "session,bill\nNA,B1\n", "row 2: session is empty"),
        ("notes.csv", "a,b\n1,2\n", "Found no table"),
    ],
)
def test_bad_input_gets_a_sentence_and_makes_no_dataset(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=message):
        engine.import_files("test", [tmp_path / name])
    with pytest.raises(UserError, match="no dataset"):
        engine.open_dataset("test")


@pytest.mark.parametrize(
    ("limit", "value", "name"),
    [
        ("MAX_BYTES", 20_000, "votes.csv.gz"),
        ("MAX_ROWS", 1_000, "votes.csv"),
        ("MAX_ROWS", 1_000, "votes.parquet"),
        ("MAX_UNPACKED", 20_000, "votes.csv.zip"),
        ("MAX_DOCUMENT", 100_000, "votes.xlsx"),
    ],
)
def test_input_past_the_limit_is_refused(limit, value, name, tables, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    save = {"parquet": "to_parquet", "xlsx": "to_excel"}.get(name.split(".")[1], "to_csv")
    getattr(tables["votes"], save)(tmp_path / name)
    with pytest.raises(UserError, match="over the limit"):
        engine.import_files("test", [tmp_path / name])
