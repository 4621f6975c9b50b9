"""Each page's states, without a browser."""

import tomllib

import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

import engine
from dashboard.widgets import HOME, LEGISLATORS, ROLL_CALL
from engine.home import PROJECT
from engine.pipeline import ensure
from engine.store import jobs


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


@pytest.mark.parametrize("page", [HOME, ROLL_CALL, LEGISLATORS])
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
    ],
)
def test_an_address_that_names_nothing(page, params, message, demo):
    assert message in text_of(visit(page, **params))


def test_a_bill_that_had_no_vote(demo):
    unvoted = demo.directory.bills.query("rollcalls == 0").index[0]
    assert "had no roll call" in text_of(visit(ROLL_CALL, bill=unvoted))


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
    assert [run.session for run in started] == ["10"] * len(buttons)


def test_every_page_works_on_the_three_required_tables(load, tables):
    members = tables["members"][["session", "chamber", "member_id", "name", "party"]]
    load(
        {
            "members": members,
            "rollcalls": tables["rollcalls"][["session", "chamber", "roll", "date"]],
            "votes": tables["votes"],
        }
    )
    ensure(engine.open_session("test", "10").run, ["folds", "map"])
    assert "no statements" in text_of(visit(HOME, q="zoe"))
    assert "The model predicted" in text_of(visit(ROLL_CALL))
    assert "no statements of theirs" in text_of(visit(LEGISLATORS, member="007"))
