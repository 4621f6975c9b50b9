import pytest

import engine
from engine import UserError


@pytest.fixture
def add(load, tables, tmp_path):
    tables["members"]["icpsr"] = tables["members"]["member_id"].astype(int) + 100
    tables["members"].loc[tables["members"]["member_id"] == "001", "name"] = "Zoë Member000"
    load(tables)

    def add(text, **options):
        (tmp_path / "own.csv").write_text(text, encoding="utf-8")
        engine.add_attributes("test", tmp_path / "own.csv", **options)
        members = engine.open_dataset("test").table("members").set_index(["session", "member_id"])
        return members["caucus"].dropna().to_dict()

    return add


@pytest.mark.parametrize(
    "text",
    [
        "member_id,caucus\n003,Tea\n004,\n",
        "My list\n\nICPSR;Caucus;Party\n103.0; Tea ;Wrong\n\n103;tea;\n",
        "name\tcaucus\nzoë member003\tTea\n",
    ],
)
def test_by_id_icpsr_or_name_in_every_session(text, add):
    assert add(text) == {("9", "003"): "Tea", ("10", "003"): "Tea"}
    assert set(engine.open_dataset("test").table("members")["party"]) == {"Red", "Green", "Blue"}


def test_a_later_file_changes_only_the_rows_that_it_names(add):
    add("member_id,caucus\n003,Tea\n004,Tea\n")
    assert add("member_id,caucus\n003,\n", session=9) == {
        ("9", "004"): "Tea",
        ("10", "003"): "Tea",
        ("10", "004"): "Tea",
    }
    assert add("session,member_id,caucus\n10,004,Coffee\n")["10", "004"] == "Coffee"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("member_id,caucus\n003,Tea\n999,Tea\n", "Row 3, '999', names no member"),
        ("member_id,caucus\n003,Tea\n003,Coffee\n", "Row 3, '003', repeats a member"),
        ("name,caucus\nZoë Member000,Tea\n", "names two members"),
        ("member_id,party\n003,Tea\n", "of your own"),
        ("", "must hold one table"),
    ],
)
def test_a_fault_names_its_row_and_stores_nothing(text, message, add):
    with pytest.raises(UserError, match=message):
        add(text)
    assert "caucus" not in engine.open_dataset("test").table("members")
