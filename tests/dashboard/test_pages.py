"""Each page's states, without a browser."""

import time
import tomllib

import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

import engine
from dashboard.widgets import (
    BENCHMARKS,
    CLUSTERS,
    COLD_START,
    DATA,
    DISCIPLINE,
    GAPS,
    HASHTAGS,
    HOME,
    LEGISLATORS,
    ROLL_CALL,
)
from engine.evaluation.experiments import EXPERIMENTS
from engine.home import PROJECT
from engine.pipeline import ensure_all
from engine.store import jobs
from engine.store.reports import Shelf
from tests import parliament


def visit(page, **params):
    app = AppTest.from_file(PROJECT / "dashboard" / "Home.py", default_timeout=60)
    app.query_params.update(params)
    if page != HOME:
        app.run().switch_page(page).query_params.update(params)
    assert not app.run().exception
    return app


def text_of(app):
    shown = [*app.title, *app.subheader, *app.markdown, *app.caption, *app.info, *app.warning]
    return " ".join(element.value for element in shown).replace("\\", "")


def test_the_server_is_private_by_default():
    settings = tomllib.loads((PROJECT / "dashboard" / ".streamlit" / "config.toml").read_text())
    assert settings["server"]["address"] == "127.0.0.1" and not settings["browser"]["gatherUsageStats"]


@pytest.mark.parametrize("page", [HOME, GAPS, ROLL_CALL, LEGISLATORS, CLUSTERS, COLD_START, HASHTAGS, DISCIPLINE])
def test_every_page_of_the_demo_says_it_is_fictional(page, demo):
    assert "Fictional" in text_of(visit(page))


@pytest.mark.parametrize("colour", ["party", "chamber", "state", "nominate_dim1"])
def test_a_profile_in_each_colouring(colour, demo):
    text = text_of(visit(LEGISLATORS, member="M001", colour=colour, layout="umap"))
    assert all(
        part in text for part in ("Nearest neighbours", "Closest cosponsors", "Surprising votes", "Top hashtags")
    )


@pytest.mark.parametrize(
    ("page", "params", "message"),
    [
        (HOME, {"q": "zeppelin"}, "Nothing in session 2023-24 matches"),
        (HOME, {"session": "1066"}, "There is no session 1066"),
        (HOME, {"dataset": "../x"}, "There is no dataset ../x"),
        (ROLL_CALL, {"bill": "ZZ9"}, "no bill 'ZZ9'"),
        (LEGISLATORS, {"member": "nobody"}, "no member 'nobody'"),
        (HASHTAGS, {"view": "tag", "tag": "Zeppelin"}, "No member used #zeppelin"),
        (CLUSTERS, {"from": "2024-01-01", "to": "2023-01-01"}, "after it ends"),
        (CLUSTERS, {"from": "soon"}, "written as 2018-12-31"),
        (COLD_START, {"mask": "named", "masked": "nobody"}, "Choose the members"),
    ],
)
def test_an_address_that_names_nothing(page, params, message, demo):
    assert message in text_of(visit(page, **params))


@pytest.mark.parametrize(
    ("page", "params", "finding"),
    [
        (CLUSTERS, {}, "Both models show 2 clear clusters, but"),
        (CLUSTERS, {"party": "*", "chamber": "Assembly", "colour": "nominate_dim1"}, "Both models show 2 clear"),
        (CLUSTERS, {"k": "7", "colour": "state", "no_names": "1", "picked": "M001"}, "cuts through a spread"),
        (HOME, {}, "8 did not match it, 3 of them on a text that may have changed. Another 1 was likely procedure"),
        (ROLL_CALL, {"model": "triplet"}, "The bill among the members"),
        (GAPS, {"kind": "procedural"}, "spoke for SB151, and voted nay"),
        (GAPS, {"kind": "credit", "chamber": "Assembly"}, "voted nay, and then praised AB7"),
        (GAPS, {"member": "M001"}, "No case fits"),
        (GAPS, {"view": "bill", "bill": "sb151"}, "spoke for it and 3 against. For 1 of them"),
        (GAPS, {"view": "rates"}, "By policy area"),
        (HASHTAGS, {}, "Within parties it is"),
        (HASHTAGS, {"view": "tag", "tag": "LiftTheWage"}, "24 members used it"),
        (HASHTAGS, {"view": "bill", "bill": "sb151"}, "#liftthewage marks its supporters"),
        (HASHTAGS, {"view": "corpus"}, "Life of hashtags"),
        (DISCIPLINE, {"chamber": "Senate", "rolls": "contested"}, "Senate roll calls where"),
        (DISCIPLINE, {"view": "network", "colour": "community"}, "The greatest bridges"),
    ],
)
def test_each_view_states_its_finding(page, params, finding, demo):
    assert finding in text_of(visit(page, **params))


def test_thin_statements_are_called_thin(load, tables):
    load(tables | {"statements": tables["statements"].tail(5)})
    ensure_all([(engine.open_session("test", "10").run, "corpus")])
    text = text_of(visit(HASHTAGS))
    assert "only 5 statements" in text and "Coverage by month" in text


def test_an_attribute_may_have_any_name(load, tables):
    taken = ["label", "x", "votes", "statements", "position", "first", "cluster", "community", "valence", "against"]
    load(tables | {"members": tables["members"].assign(**dict.fromkeys(taken, tables["members"]["state"]))})
    ensure_all([task for task in engine.open_session("test", "10").run.for_pages() if task[1] in ("map", "corpus")])
    views = [(CLUSTERS, ""), (HASHTAGS, "valence"), (HASHTAGS, "tag"), (DISCIPLINE, "votes"), (DISCIPLINE, "network")]
    assert [page for page, view in views if visit(page, view=view, colour="own_x").warning] == []


def test_a_bill_that_had_no_vote(demo):
    unvoted = demo.directory.bills.query("rollcalls == 0").index[0]
    text = text_of(visit(ROLL_CALL, bill=unvoted))
    assert demo.forecast(unvoted).finding() in text and "flatters" in text and "Actual" not in text


def test_every_roll_call_on_a_bill_can_be_chosen(demo):
    bill = demo.directory.bills["rollcalls"].idxmax()
    first = demo.directory.rollcalls.query("measure == @bill").sort_values("date").iloc[0]
    app = visit(ROLL_CALL, bill=bill, roll=f"{first['chamber']} {first['roll']}")
    assert len(app.selectbox("choice-roll").options) == demo.directory.bills["rollcalls"].max() + 2
    assert demo.forecast(chamber=first["chamber"], roll=first["roll"]).finding() in text_of(app)


def test_a_draft_and_a_what_if_are_the_same_as_in_python(demo):
    draft = demo.forecast(title="Harbour dues", sponsor="M104", chamber="Senate", question="cloture")
    asked = {"view": "draft", "title": "Harbour dues", "sponsor": "M104", "chamber": "Senate", "question": "cloture"}
    assert draft.finding() in text_of(visit(ROLL_CALL, **asked))
    pinned = demo.forecast("SB151", pins={"M104": "nay"}, required="2/3")
    assert f"What if: {pinned.finding()}" in text_of(visit(ROLL_CALL, bill="SB151", nay="M104", required="2/3"))


@pytest.mark.parametrize(("address", "buttons"), [("127.0.0.1", ["Train this session"]), ("0.0.0.0", [])])
def test_only_a_local_user_may_train(address, buttons, load, tables, monkeypatch):
    load(tables)
    get_option, started = config.get_option, []
    monkeypatch.setattr("streamlit.get_option", lambda name: address if name == "server.address" else get_option(name))
    monkeypatch.setattr(jobs, "start", started.append)
    app = visit(ROLL_CALL)
    assert [button.label for button in app.button] == buttons and not started
    for button in app.button:
        button.click().run()
    assert [tasks[0][0].session for tasks in started] == ["10"] * len(buttons)


@pytest.mark.parametrize(("address", "may"), [("127.0.0.1", True), ("0.0.0.0", False)])
def test_only_a_local_user_may_dismiss(address, may, demo, monkeypatch):
    get_option = config.get_option
    monkeypatch.setattr("streamlit.get_option", lambda name: address if name == "server.address" else get_option(name))
    assert ("Dismiss it" in [button.label for button in visit(GAPS).button]) == may


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_shipped_results_name_their_own_data_and_command(experiment, load, tables):
    load(tables)
    app = visit(BENCHMARKS, dataset="test", experiment=experiment)
    assert "US Congress, tested on" in text_of(app) and app.dataframe
    assert app.code[0].value.startswith(f"worddeed benchmark us --experiment {experiment}")


def test_a_datasets_own_results_show_until_its_data_changes(load, tables, monkeypatch):
    monkeypatch.setattr("dashboard.training.is_writable", lambda: True)
    dataset = load(tables)
    own = {"dataset": "test", "experiment": "hashtags", "results": "own"}
    visit(BENCHMARKS, **own).button[0].click().run()
    while jobs.status(Shelf(dataset)).active:
        time.sleep(0.2)
    assert "The plain rule “never” gets 66.7%" in text_of(visit(BENCHMARKS, **own))
    assert "over five years" in text_of(visit(BENCHMARKS, **own | {"experiment": "yang"}))
    load(parliament.reversed_votes(tables, "roll == 2"))
    assert not visit(BENCHMARKS, **own).dataframe


def walk(session):
    """Train, and open every view that needs no posts."""
    ensure_all(session.run.for_pages()[:-1])
    session.cold_start([0.5], seeds=1).scores()
    views = {
        HOME: [{}],
        ROLL_CALL: [{}, {"model": "joint"}, {"view": "draft", "title": "A bill on rivers"}],
        LEGISLATORS: [{"member": session.directory.members["member_id"].iloc[0]}],
        CLUSTERS: [{}],
        DISCIPLINE: [{}, {"view": "network"}],
        HASHTAGS: [{"view": "corpus"}],
        **{page: [{}] for page in (GAPS, COLD_START, BENCHMARKS, DATA)},
    }
    apps = {(page, str(params)): visit(page, **params) for page, each in views.items() for params in each}
    assert [view for view, app in apps.items() if app.warning or app.error] == []
    return {page: text_of(apps[page, "{}"]) for page in views if (page, "{}") in apps}


def test_five_parties_in_one_chamber_work_on_every_page(load):
    load(parliament.five_parties())
    session = engine.open_session("test", "2022/23")
    assert "the forecast got" in walk(session)[ROLL_CALL]
    chances = session.forecast("PL29").members.groupby("party")["p_yea"].mean()
    assert min(chances["Droite"], chances["Centre"]) > 0.5 > max(chances["Gauche"], chances["Sociaux"])


@pytest.mark.parametrize(("path", "session"), [("CO_2023_json.zip", "2023"), ("RI_2020_csv", "2020")])
def test_a_state_works_on_every_page_that_needs_no_posts(path, session, real_data):
    engine.import_files("state", [real_data / "samples" / "legiscan" / path])
    engine.configure("state", parliament.QUICK)
    texts = walk(state := engine.open_session("state", session))
    # Nearly every bill that reaches a state's floor passes.
    assert state.forecast(title="Rent control for cities").chance > 0.8
    assert "CC BY 4.0" in texts[DATA] and ("These are not predicted" in texts[ROLL_CALL]) == (session == "2023")


def test_deleting_a_dataset_asks_first_and_visitors_may_change_nothing(load, tables, monkeypatch):
    load(tables)
    monkeypatch.setattr("dashboard.training.is_writable", lambda: False)
    assert [button.label for button in visit(DATA).button] == ["Export"]
    monkeypatch.setattr("dashboard.training.is_writable", lambda: True)
    app = visit(DATA)
    next(button for button in app.button if button.label == "Delete this dataset").click().run()
    assert "cannot be undone" in text_of(app) and engine.open_dataset("test").sessions


def test_every_page_works_on_the_three_required_tables(load, tables):
    members = tables["members"][["session", "chamber", "member_id", "name", "party"]]
    load(
        {
            "members": members,
            "rollcalls": tables["rollcalls"][["session", "chamber", "roll", "date"]],
            "votes": tables["votes"],
        }
    )
    ensure_all(engine.open_session("test", "10").run.for_pages()[:-1])
    assert "has no statements" in text_of(visit(CLUSTERS, member="007"))
    assert "no statements" in text_of(visit(HASHTAGS, view="tag"))
    assert "no statements to set beside" in text_of(visit(GAPS))
    assert "cohesion ran from" in text_of(visit(DISCIPLINE))
    assert "Import a sponsors table" in text_of(visit(DISCIPLINE, view="network"))
    engine.open_session("test", "10").cold_start(newcomers=True, seeds=1).scores()
    engine.open_session("test", "10").landing(engine.Mask(members=("015", "016")))
    assert "For masked members" in text_of(visit(COLD_START, mask="new", seeds="1"))
    assert "no statements" in text_of(visit(HOME, q="zoe"))
    assert "The model predicted" in text_of(visit(ROLL_CALL, model="joint"))
    assert "the forecast got" in text_of(visit(ROLL_CALL))
    assert "no statements of theirs" in text_of(visit(LEGISLATORS, member="007"))
