"""The dashboard in real Chromium."""

import re

import pandas as pd
from playwright.sync_api import expect

import engine
from engine.store import jobs

TRAINING = 240_000


def heading(page, text):
    return page.get_by_role("heading", name=text)


def click_dot(page, chart, trace, dot):
    dots = page.locator(".js-plotly-plot").nth(chart).locator(".scatterlayer .trace").nth(trace).locator(".point")
    box = dots.nth(dot).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    name = page.locator(".hovertext tspan").first.text_content()
    page.mouse.down()
    page.mouse.up()
    return name


def test_from_minimum_wage_to_harry_reid(us, serve, page):
    engine.open_session("us", "113").train()
    page.goto(f"{serve()}/?dataset=us&session=117")
    page.get_by_role("combobox", name="Session").click()
    page.get_by_role("option", name="Session 113").click()
    expect(heading(page, "US Congress, session 113")).to_be_visible()
    page.get_by_label("Search members and bills").fill("minimum wage")
    page.get_by_role("link", name="S. 2223, Minimum Wage Fairness Act").click()

    expect(heading(page, "Actual: 54-42")).to_be_visible()
    expect(heading(page, re.compile(r"Predicted: \d+-\d+"))).to_be_visible()
    page.get_by_role("link", name="Harry Reid (D-NV)").click()
    expect(heading(page, "Harry Reid (D-NV)")).to_be_visible()
    expect(page.get_by_text("#raisethewage")).to_be_visible()


def test_the_first_open_trains_the_demo_through_a_reload(serve, page):
    page.goto(serve())
    expect(page.get_by_text("Fictional: every name")).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_be_enabled()
    run = engine.open_session("demo", "2023-24").run
    pid = jobs.status(run).pid
    page.reload()
    expect(page.get_by_text("Training session 2023-24")).to_be_visible()
    assert jobs.status(run).pid == pid
    expect(page.get_by_text("On bills that it had not seen")).to_be_visible(timeout=TRAINING)
    jobs.cancel(run)


def test_clicks_downloads_and_the_url(demo, serve, page):
    page.goto(f"{serve()}/roll_call?bill=sb+151")
    expect(heading(page, "SB151, Fair Minimum Wage Act")).to_be_visible()
    page.get_by_role("radio", name="Votes only").click()
    expect(page).to_have_url(re.compile("model=vote"))
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    expected = demo.predict("SB151", model="vote")
    pd.testing.assert_frame_equal(pd.read_csv(download.value.path()), expected, check_dtype=False)

    expect(heading(page, click_dot(page, chart=1, trace=0, dot=3))).to_be_visible()
    expect(page.get_by_text("← Left · Right →")).to_be_visible()
    name = click_dot(page, chart=0, trace=1, dot=0)
    expect(heading(page, name)).to_be_visible()
    page.reload()
    expect(heading(page, name)).to_be_visible()
    expect(page.get_by_role("radio", name="Votes only")).to_be_checked()

    neighbour = page.get_by_role("link", name="distance").first
    name = neighbour.inner_text().partition("\u2002")[0]
    neighbour.click()
    expect(heading(page, name)).to_be_visible()


def test_users_text_stays_text(load, tables, serve, page):
    title = "$x$ *a* <b>c</b> ![d](e.png) :red[f] :smile: a->b www.example.org"
    tables["bills"].loc[0, "title"] = title
    load(tables)
    engine.open_session("test", "9").predict("B1")
    page.goto(f"{serve()}/roll_call?session=9&bill=B1")
    expect(heading(page, "Actual")).to_be_visible()
    shown = page.get_by_role("heading", level=1)
    assert shown.inner_text().replace("\u2060", "").strip() == f"B1, {title}"
    assert shown.locator("a, img, em, b, .katex").count() == 0
