import socket
import time
from datetime import date

import pytest

import engine
from engine import UserError, congress
from engine.sources.download import client
from engine.sources.download.plan import congresses, described, plan
from tests.publishers import ACCOUNTS, BILLS, DAY, PRESS, ROSTER, VOTEVIEW, zipped
from tests.sources import documents

NOW = congress.sitting(date.today())
VOTES = VOTEVIEW.format(kind="votes", chamber="H", congress=116)
HR = BILLS.format(congress=116, kind="hr")


def offer_votes(publishers, number, rolls=2):
    for chamber in "HS":
        for kind, content in documents.voteview(number, chamber, congress.first_year(number), rolls).items():
            publishers.files[VOTEVIEW.format(kind=kind, chamber=chamber, congress=number)] = content


@pytest.fixture
def the_116th(publishers, monkeypatch):
    monkeypatch.setattr(client, "BACKOFF", 0.001)
    offer_votes(publishers, 116)
    publishers.offer_bills(116)
    publishers.files[HR] = zipped({"BILLSTATUS-116hr1.xml": documents.bill_status()})
    return publishers


def held(table, session="116"):
    return engine.open_dataset("us").rows(table, session)


def test_a_second_fetch_asks_for_nothing_and_changes_nothing(the_116th):
    first = engine.fetch("us", "116th")
    assert (first.problems, first.downloaded, held("votes"), held("amendments")) == ([], 14, 8, 1)
    the_116th.asked.clear()
    second = engine.fetch("us", 116)
    assert not (the_116th.asked or second.report.read or second.report.changed)
    engine.delete_dataset("us")
    assert engine.fetch("us", 116).report.changed and not the_116th.asked


def test_faults_that_pass_are_retried_and_retry_after_is_honoured(the_116th, monkeypatch):
    monkeypatch.setattr(client, "READ", 0.3)
    the_116th.faults = {VOTES: ["cut", "silence", (503, {})], HR: [(429, {"Retry-After": "7"})]}
    waits, sleep = [], time.sleep
    monkeypatch.setattr(client.time, "sleep", lambda seconds: (waits.append(seconds), sleep(0.001)))
    assert engine.fetch("us", 116).problems == [] and held("votes") == 8
    assert the_116th.asked.count(VOTES) == 4 and max(waits) == 7


@pytest.mark.parametrize(
    ("faults", "asked", "reason"),
    [
        (["cut"] * 9, 4, "the connection failed"),
        ([(500, {})] * 9, 4, "answered 500"),
        ([(403, {})], 1, "answered 403"),
        ([(503, {"Retry-After": "3600"})], 1, "for 60 minutes"),
        (["page"], 1, "a web page"),
    ],
)
def test_a_source_that_is_down_is_named_and_leaves_no_half_file(faults, asked, reason, the_116th, home):
    the_116th.faults[HR] = list(faults)
    (problem,) = engine.fetch("us", 116).problems
    assert problem.startswith("GovInfo") and reason in problem and the_116th.asked.count(HR) == asked
    assert (held("votes"), held("bills")) == (8, 0) and not list((home / "downloads").glob("**/116/hr/*"))
    the_116th.faults.clear()
    assert engine.fetch("us", 116).downloaded == 1 and held("bills") == 1


def test_a_file_that_cannot_be_read_is_asked_for_again(the_116th):
    good, the_116th.files[HR] = the_116th.files[HR], zipped({"BILLSTATUS-116hr1.xml": "<billStatus><bill>"})
    assert "cannot be read" in engine.fetch("us", 116).problems[0]
    the_116th.files[HR] = good
    assert engine.fetch("us", 116).problems == [] and held("bills") == 1


def test_missing_days_of_tweets_are_counted(the_116th):
    the_116th.files |= {ACCOUNTS: documents.accounts(), DAY.format("2019-05-01"): documents.tweets("2019-05-01")}
    the_116th.files[DAY.format("2020-05-01")] = b"[]"
    the_116th.files[DAY.format("2019-05-02")] = b'[{"id": "cut short'
    fetched = engine.fetch("us", 116, statements=True)
    assert held("statements") == 1 and "Missing at congresstweets: 728 of the days of tweets." in fetched.report.notes
    assert [problem[:10] for problem in fetched.problems] == ["Mou et al.", "congresstw"]


def test_a_sitting_congress_may_have_no_votes_and_is_refreshed(publishers):
    year = congress.first_year(NOW)
    publishers.files[ROSTER] = documents.roster(year)
    fetched = engine.fetch("us", "current", statements=True)
    assert (fetched.problems, held("members", str(NOW))) == ([], 1) and "no votes here yet" in fetched.report.notes[-1]
    assert PRESS.format(f"{year}/{year}-01") in publishers.asked
    for rolls in (1, 3):
        offer_votes(publishers, NOW, rolls)
        assert engine.fetch("us", NOW).problems == [] and held("votes", str(NOW)) == 4 * rolls


def test_offline_it_says_so_and_how_to_import_by_hand(monkeypatch):
    # Bound and not listening, so that it is this test's own, and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WORDDEED_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(UserError, match=r"offline.*worddeed import us FOLDER"):
            engine.fetch("us", 113)


@pytest.mark.parametrize(
    ("number", "sources"),
    [
        (103, {"voteview"}),
        (113, {"voteview", "govinfo", "mou", "congresstweets", "congress_twitter"}),
        (118, {"voteview", "govinfo", "mou", "congresstweets", "press"}),
        (119, {"voteview", "govinfo", "roster", "press"}),
    ],
)
def test_each_congress_gets_what_covers_it(number, sources):
    assert {parcel.publisher for parcel in plan([number], statements=True, today=date(2026, 6, 1))} == sources


def test_only_what_will_be_downloaded_is_announced():
    def announced(number):
        rows = described(plan([number], statements=True, today=date(2026, 6, 1))).set_index("source")
        return rows.loc["congresstweets", ["gives", "files"]].tolist()

    assert announced(113) == ["Accounts", 1]
    assert announced(118) == ["Accounts, tweets of 2023", 1 + 190]


def test_congresses_as_they_are_typed():
    assert congresses("115-113, 117th,current", date(2026, 6, 1)) == [113, 114, 115, 117, 119]
    for typed in ("120", "2013", "", "113-"):
        with pytest.raises(UserError, match="from 1 to 119"):
            congresses(typed, date(2026, 6, 1))
