"""Voteview's traps, on an invented Senate in its format."""

import pytest

import engine
from engine.analysis.rollcall import Tally, actual_tally
from engine.sources.voteview import spoken_name

FILES = {
    "members": """congress,chamber,icpsr,district_code,state_abbrev,party_code,bioname,bioguide_id,nominate_dim1
106,President,99909,0.0,USA,100,"CHIEF, Pat",,-0.4
106,Senate,99100,0.0,PA,200,"TURNER, Alex",T000001,0.1
106,Senate,10100,0.0,PA,100,"TURNER, Alex",T000001,-0.1
106,Senate,10200.0,0.0,MA,100,"MOVER, Sam",M000002,-0.5
106,House,10200,5.0,MA,100,"MOVER, Sam",M000002,-0.5
""",
    "rollcalls": """congress,chamber,rollnumber,date,session,clerk_rollnumber,yea_count,bill_number,vote_result,\
vote_desc,vote_question,dtl_desc,majority_requirement
106,Senate,1,1999-02-12,1,17,9,HRES611,Not Guilty,A resolution impeaching someone.,Guilty or Not Guilty,Acquitted,2/3
106,Senate,2,1999-03-01,1,18,9,PN12,Cloture Motion Agreed to,Jo Judge,On the Cloture Motion,,3/5
106,Senate,3,2000-03-01,2,1,9,S5,Motion to Table Agreed to,To strike title II.,On the Motion to Table,,1/2
106,Senate,4,2000-03-02,2,2,9,S5,Motion to Table Agreed to,A bill to mend roads.,On the Motion to Table,,1/2
106,House,1,1999-01-06,1,2,9,,Gavel,,Election of the Speaker,,
106,House,2,1999-01-07,1,3,9,HRES. 71,Passed,Rules,On Agreeing to the Resolution,,
""",
    "votes": """congress,chamber,rollnumber,icpsr,cast_code,prob
106,Senate,1,99909,1,N/A
106,Senate,1,99100.0,1.0,
106,Senate,1,10100,0,
106,Senate,1,10200,0,
106,Senate,2,10100,2,99.1
106,Senate,2,10200,6,
106,Senate,3,10100,8,
106,Senate,3,10200,9,
106,Senate,4,10100,4,
106,House,2,10200,1,
""",
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FILES.items():
        (tmp_path / f"HS106_{name}.csv").write_text(content)
    return tmp_path


@pytest.fixture
def congress(folder):
    engine.import_files("us", [folder])
    return engine.open_dataset("us")


def test_the_report_accounts_for_presidents_and_non_members(folder):
    report = engine.import_files("us", [folder])
    assert sorted(report.dropped["votes"].values()) == [1, 2]
    assert report.table().set_index("table")["kept"].to_dict() == {"members": 3, "rollcalls": 6, "votes": 7}


def test_each_vote_belongs_to_the_party_of_its_day(congress):
    votes = congress.table("votes").query("member_id == 'T000001'")
    assert votes["party"].tolist() == ["Republican", "Democrat", "Democrat", "Democrat"]
    assert congress.table("members").query("member_id == 'T000001'")["party"].tolist() == ["Democrat"]


def test_a_member_may_sit_in_both_chambers(congress):
    assert congress.table("members").query("member_id == 'M000002'")["chamber"].tolist() == ["House", "Senate"]


def test_a_pair_is_a_yea_for_models_and_not_in_the_tally(congress):
    votes = congress.table("votes").query("chamber == 'Senate'")
    assert votes["vote"].tolist() == ["yea", "nay", "yea", "absent", "present", "nay"]
    assert actual_tally(votes.query("roll == 2")) == Tally(0, 1)


def test_roll_calls(congress):
    rollcalls = congress.table("rollcalls")
    assert congress.sessions == ["106"] and congress.settings.timezone == "America/New_York"
    assert rollcalls["kind"].tolist() == ["election", "passage", "conviction", "cloture", "table_amendment", "table"]
    assert rollcalls["bill"].fillna("").tolist() == ["", "HRES71", "", "PN12", "S5", "S5"]
    assert rollcalls["subject"].fillna("").tolist() == ["", "bill", "", "nomination", "bill", "bill"]
    assert rollcalls.loc[2, ["official_number", "required", "passed"]].tolist() == [17, "2/3", False]
    assert "Acquitted" not in rollcalls.to_csv()


@pytest.mark.parametrize("name", FILES)
def test_any_one_file_can_be_imported_again_alone(name, congress, folder):
    assert not engine.import_files("us", [folder / f"HS106_{name}.csv"]).changed


def test_files_imported_one_at_a_time_give_the_same_dataset(congress, folder):
    for name in FILES:
        engine.import_files("apart", [folder / f"HS106_{name}.csv"])
    for name in FILES:
        assert engine.open_dataset("apart").table(name).equals(congress.table(name))


@pytest.mark.parametrize(
    ("bioname", "name"),
    [
        ("McDOE, Addison Michael (Mick)", "Mick McDoe"),
        ("MCDOE, Lisa C.", "Lisa C. McDoe"),
        ("O'HARA-NÚÑEZ, Ana", "Ana O'Hara-Núñez"),
        ("DeVITO, Jr., Josiah (Jo)", "Jo DeVito Jr."),
        ("ROE, Thomas Earl II", "Thomas Earl Roe II"),
    ],
)
def test_names(bioname, name):
    assert spoken_name(bioname) == name
