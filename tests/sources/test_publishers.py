"""The readers of publishers' files, on invented ones and on the real samples."""

import json
import os
import pickle
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import engine
from engine import UserError
from engine.dataset.schema import TABLES
from engine.dataset.tables import DAY
from engine.dataset.time import as_of, as_put
from engine.features.hashtags import own_posts
from tests.publishers import zipped
from tests.sources import documents


@pytest.fixture
def bring(tmp_path):
    """Import files that are given by name and content."""

    def bring(files, name="test"):
        for path, content in files.items():
            (tmp_path / path).write_bytes(content.encode() if isinstance(content, str) else content)
        report = engine.import_files(name, [tmp_path / path for path in files])
        return engine.open_dataset(name), report

    return bring


HOUSE = {f"{kind}.csv": content for kind, content in documents.voteview(116, "H", 2019).items()}


@pytest.mark.parametrize("old", [True, False])
def test_bill_status(old, bring):
    bring({"a.xml": documents.bill_status(old=old)})
    dataset, _ = bring(HOUSE)
    assert dataset.table("bills")[["bill", "title", "short_title"]].values.tolist() == [
        ["HR1", "To mend roads.", "Good Roads Act"]
    ]
    assert dataset.table("amendments").values.tolist() == [["116", "House", 1, "R11", "An amendment to add tunnels."]]
    assert dataset.table("sponsors")[["member_id", "role"]].values.tolist() == [
        ["R10", "sponsor"],
        ["R11", "cosponsor"],
    ]
    assert engine.open_session("test", 116).search.bills("pothole").index.tolist() == ["HR1"]

    visible = as_of(dataset.tables("116"), dataset.span("116").last + DAY)
    bills, sponsors = as_put(visible, visible.rollcalls)
    assert bills["summary"].tolist() == ["It mends roads & paths.", "It mends bridges too."]
    assert set(sponsors["member_id"]) == {"R10"}


def test_the_roster_names_leaders_and_erases_nothing_of_voteviews(bring):
    bring({f"{kind}.csv": content for kind, content in documents.voteview(116, "S", 2019).items()})
    member = bring({"now.json": documents.roster(2019)})[0].table("members").iloc[0]
    assert member[["session", "name", "icpsr", "floor_leader"]].tolist() == ["116", "Kim Roes", 20, "yes"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.csv",
            "user_screen_name,id,created_at,text,retweeted_status_id\n"
            "reproe,123456789012,2019-05-01 14:00:00,A &amp; B,\nreproe,2,2019-05-01 15:00:00,Theirs,8",
        ),
        (
            "a.csv",
            "id|user|created_at|text\n123456789012|77|Wed May 01 14:00:00 +0000 2019|A & B\n"
            "2|77|Wed May 01 15:00:00 +0000 2019|RT @x: Theirs",
        ),
        ("a.csv", ",Datetime,Tweet Id,Text,Username\n0,2019-05-01 14:00:00+00:00,123456789012,A & B,@ROEFORVT"),
        (
            "a.json",
            json.dumps(
                [
                    {
                        "screen_name": "KimRoe",
                        "timestamp": "2019-05-01T14:00:00",
                        "text": "A & B",
                        "tweet_id": 123456789012,
                    }
                ]
            ),
        ),
        (
            "a.json",
            json.dumps(
                [
                    {
                        "screen_name": "Renamed",
                        "user_id": "77",
                        "time": "2019-05-01T10:00:00-04:00",
                        "text": "A & B https://t.co/x QT @x Theirs",
                        "link": "https://www.twitter.com/Renamed/statuses/123456789012",
                    }
                ]
            ),
        ),
    ],
)
def test_every_form_of_a_tweet_gives_the_members_own_words(name, content, bring):
    dataset, _ = bring({"list.json": documents.accounts(), name: content})
    post = own_posts(dataset.table("statements"))[["member_id", "time", "text", "url"]].values.tolist()
    assert post == [
        ["R10", pd.Timestamp("2019-05-01 14:00", tz="UTC"), "A & B", "https://twitter.com/i/web/status/123456789012"]
    ]


def test_a_tweet_in_two_archives_counts_once_and_strangers_are_named(bring):
    bring({"list.json": documents.accounts(), "day.json": documents.tweets("2019-05-01")})
    bring({"accounts.csv": "handle,member_id\nRepRoe,R10"})
    rows = "user,id,created_at,text\n77,123456789012,2019-05-01 14:00,Roads! https://t.co/x"
    rows += "\nCaucus,3,2019-05-01 14:00,Hello"
    dataset, report = bring({"export.csv": rows})
    assert len(dataset.table("statements")) == 1 and any("caucus" in note for note in report.notes)


def test_press_releases(bring):
    release = {
        "url": "https://example.org/a",
        "title": "Roads",
        "date": "2024-03-01",
        "text": "I back it.",
        "member": {"bioguide_id": "R10"},
    }
    lines = [release, release | {"member": None}, release | {"date": None}, release | {"text": None}]
    dataset, report = bring({"2024-03.jsonl": "\n".join(map(json.dumps, lines))})
    assert dataset.table("statements")[["text", "url"]].values.tolist() == [
        ["Roads\n\nI back it.", "https://example.org/a"]
    ]
    assert len(report.dropped["statements"]) == 3


def test_legiscan(bring):
    dataset, report = bring({"VT.zip": zipped(documents.legiscan())})
    assert (dataset.sessions, dataset.settings.title, dataset.settings.timezone) == (
        ["2023"],
        "Vermont",
        "America/New_York",
    )
    assert dataset.table("members")["chamber"].tolist() == ["House"] * 8
    assert dataset.rollcalls("2023")[["roll", "kind"]].values.tolist() == [[650, "passage"], [660, "amendment"]]
    in_committee = engine.open_session("test", "2023").committee_votes("hb 1")
    assert in_committee[["committee", "kind", "yea", "nay"]].values.tolist() == [["House Transport", "proceed", 1, 1]]
    assert len(dataset.votes("2023")) == 16 and report.dropped["rollcalls"] == {"with no votes": 1}
    # Cosponsors are there to be shown, and no model gets them.
    assert len(dataset.table("sponsors")) == 3 and dataset.tables("2023").sponsors["member_id"].tolist() == ["1", "2"]
    with pytest.raises(UserError, match="this dataset is of Vermont"):
        bring(HOUSE)


class Runs:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_no_file_runs_code_reads_another_or_writes_outside(bring, tmp_path):
    with pytest.raises(UserError, match="not a pickle of plain data"):
        bring({"objid2account.pkl": pickle.dumps(Runs(tmp_path / "ran"))})
    (tmp_path / "secret").write_text("Secret")
    entity = f'<!DOCTYPE b [<!ENTITY s SYSTEM "{(tmp_path / "secret").as_uri()}">]><billStatus>'.encode()
    with pytest.raises(UserError, match="entities"):
        bring({"a.xml": documents.bill_status().replace(b"<billStatus>", entity).replace(b"Good Roads", b"&s;")})
    escapes = {
        f"{'../' * 12}{tmp_path}/out/members.csv": HOUSE["members.csv"],
        f"{tmp_path}/out/votes.csv": HOUSE["votes.csv"],
    }
    assert bring({"a.zip": zipped(escapes | {"rollcalls.csv": HOUSE["rollcalls.csv"]})})[0].rows("votes", "116") == 4
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out").exists()


_LEGISCAN = documents.legiscan()
WHOLE = {
    "a.xml": documents.bill_status(),
    "a.json": documents.roster(2019),
    "b.json": documents.accounts(),
    "c.json": documents.tweets("2019-05-01"),
}
WHOLE |= {"objid2account.pkl": pickle.dumps({"R10": "RepRoe"}, 2), "a.zip": zipped(_LEGISCAN), **HOUSE}


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(sorted(WHOLE)),
    st.floats(0, 1),
    st.integers(0, 30),
    st.sampled_from([b"", b'"', b"null", b"\xff", b"[]", b"9"]),
)
def test_a_damaged_file_imports_or_gets_a_sentence_and_nothing_stored_is_lost(bring, name, where, length, filler):
    before, content = bring(HOUSE)[0], WHOLE[name]
    start = int(where * len(content))
    try:
        bring({name: content[:start] + filler + content[start + length :]})
    except UserError as error:
        assert "\n" not in str(error) and engine.open_dataset("test").manifest.dump() == before.manifest.dump()
    assert engine.open_dataset("test").rows("votes", "116") >= 4


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(_LEGISCAN)), st.data(), st.sampled_from([None, "", "x", [], {}, -1, 1.5]))
def test_any_value_in_any_of_legiscans_fields_imports_or_gets_a_sentence(bring, path, data, value):
    document = json.loads(_LEGISCAN[path])
    (inner,) = document.values()
    inner[data.draw(st.sampled_from(sorted(inner)))] = value
    with suppress(UserError):
        assert bring({"VT.zip": zipped(_LEGISCAN | {path: json.dumps(document)})})[0].sessions == ["2023"]


def test_every_sample_imports(real_data):
    samples = real_data / "samples"
    federal = [path for path in samples.iterdir() if path.name != "legiscan"]
    report = engine.import_files("us", [*federal, *(real_data / "us" / "voteview").glob("H114_*")])
    assert not any(note.startswith("Passed over") for note in report.notes)
    us = engine.open_dataset("us")
    counts = [len(us.table(name)) for name in ("bills", "follows")], us.rows("members", "119")
    assert counts == ([9, 72_131], 537) and us.table("sponsors")["withdrawn"].count() >= 2
    torres = us.table("amendments").merge(us.table("rollcalls")).query("official_number == 287")
    assert torres[["member_id", "bill"]].values.tolist() == [["T000474", "HR5278"]]
    for name, table in TABLES.items():
        assert us.table(name)[table.names].dtypes.astype(str).equals(table.empty().dtypes.astype(str)), name
    authors = set(us.table("statements")["member_id"])
    assert {"R000146", "N000185", "B000668", "J000294", "H001074", "C001067"} <= authors

    engine.import_files("co", [samples / "legiscan" / "CO_2023_json.zip"])
    co = engine.open_dataset("co")
    voting = co.votes("2023").groupby(["chamber", "roll"]).size()
    assert len(voting) == 1729 and voting["House"].min() >= 64 and voting["Senate"].between(34, 35).all()
    assert co.table("members").query("name == 'Rhonda Fields'")["chamber"].tolist() == ["Senate"]
    assert len(co.committee_votes("2023")[0]) == 3179
    assert engine.import_files("ri", [samples / "legiscan" / "RI_2020_csv"]).read["votes"] == 20_622
