"""The dashboard in real Chromium."""

import json
import re
import zipfile

import pandas as pd
from playwright.sync_api import expect

import engine
from engine.catalogue import clear_runs
from engine.pipeline import ensure, ensure_all
from engine.store import jobs

TRAINING = 240_000


def heading(page, text):
    return page.get_by_role("heading", name=text)


def click_dot(page, chart, trace, dot):
    dots = page.locator(".js-plotly-plot").nth(chart).locator(".scatterlayer .trace").nth(trace).locator(".point")
    dots.nth(dot).scroll_into_view_if_needed()
    box = dots.nth(dot).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    name = page.locator(".hovertext tspan").first.text_content()
    page.mouse.down()
    page.mouse.up()
    return name


def test_from_minimum_wage_to_harry_reid(us, serve, page):
    ensure(engine.open_session("us", "113").run, ["folds", "map", "drivers"])
    page.goto(f"{serve()}/?dataset=us&session=117&model=joint")
    page.get_by_role("combobox", name="Session").click()
    page.get_by_role("option", name="Session 113").click()
    expect(heading(page, "US Congress, session 113")).to_be_visible()
    page.get_by_label("Search members and bills").fill("minimum wage")
    page.get_by_role("link", name="S. 2223, Minimum Wage Fairness Act", exact=True).first.click()

    expect(heading(page, "Actual: 54-42")).to_be_visible()
    expect(heading(page, re.compile(r"Predicted: \d+-\d+"))).to_be_visible()
    page.get_by_role("link", name="Harry Reid (D-NV)").first.click()
    expect(heading(page, "Harry Reid (D-NV)")).to_be_visible()
    expect(page.get_by_text("#raisethewage")).to_be_attached()

    page.get_by_role("link", name="procedural").click()
    expect(heading(page, "Harry Reid (D-NV) spoke for S. 2223, and voted nay")).to_be_visible()
    expect(page.locator("blockquote").first).to_contain_text("#RaiseTheWage")
    official = "https://www.senate.gov/legislative/LIS/roll_call_votes/vote1132/vote_113_2_00117.htm"
    expect(page.get_by_role("link", name="Senate vote 117 of 2014")).to_have_attribute("href", official)


def test_from_a_fresh_home_through_the_button_to_reids_case(publishers, real_data, serve, page):
    publishers.offer_the_113th(real_data)
    page.goto(serve())
    page.get_by_role("button", name="Load the US Congress").click()
    expect(page.get_by_role("dialog")).to_contain_text("Voteview asks to be cited")
    assert not publishers.asked
    page.get_by_role("button", name="Download and train").click()
    try:
        jobs.cancel(engine.open_session("demo", "2023-24").run)
        expect(heading(page, "US Congress, session 113")).to_be_visible(timeout=TRAINING)
        page.get_by_role("link", name="Mismatches").first.click()
        page.get_by_role("button", name=re.compile("Harry Reid.*procedural.*Minimum Wage", re.DOTALL)).click(
            timeout=TRAINING
        )
        expect(heading(page, "Harry Reid (D-NV) spoke for S. 2223, and voted nay")).to_be_visible()
        expect(page.get_by_role("link", name="Open the post").first).to_have_attribute(
            "href", re.compile(r"/status/\d+")
        )
    finally:
        clear_runs("us")
        clear_runs("demo")


def test_files_are_uploaded_and_their_dataset_deleted(demo, serve, page, tmp_path):
    page.goto(f"{serve()}/data")
    with page.expect_download() as download:
        page.get_by_role("button", name="Templates").click()
    download.value.save_as(tmp_path / "templates.zip")
    page.locator("input[type=file]").set_input_files(tmp_path / "templates.zip")
    expect(page.get_by_text("templates.zip")).to_be_visible()
    page.get_by_label("Into the dataset").fill("mine")
    page.get_by_role("button", name="Import").click()
    expect(heading(page, "What mine holds")).to_be_visible()
    assert engine.open_dataset("mine").table("votes")["member_id"].tolist() == ["001", "002"]
    page.get_by_role("button", name="Delete this dataset").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("Deleted mine.")).to_be_visible()
    assert set(engine.datasets()["dataset"]) == {"demo"}


def test_a_case_is_opened_dismissed_and_restored(demo, serve, page):
    case = demo.gaps.cases(kind="credit").iloc[0]
    page.goto(f"{serve()}/gaps")
    page.get_by_role("button", name=f"{case['label']} credit").click()
    expect(heading(page, f"{case['label']} voted nay, and then praised")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    page.get_by_label("Why (shown in exports)").fill("*Another* fund")
    page.get_by_role("button", name="Dismiss it").click()
    expect(heading(page, "7 did not match")).to_be_visible()
    assert demo.gaps.cases(dismissed=True)["dismissal_note"].dropna().tolist() == ["*Another* fund"]

    page.goto(f"{page.url}&dismissed=1")
    expect(page.get_by_text("*Another* fund")).to_be_visible()
    page.get_by_role("button", name="Restore this case").click()
    expect(heading(page, "8 did not match")).to_be_visible()


def test_the_first_open_trains_the_demo_through_a_reload_and_a_killed_server(serve, page):
    page.goto(serve())
    expect(page.get_by_text("Fictional: every name")).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_be_enabled()
    run = engine.open_session("demo", "2023-24").run
    pid = jobs.status(run).pid
    for reopen in (page.reload, lambda: page.goto(serve())):
        reopen()
        expect(page.get_by_text("Fictional: every name")).to_be_visible()
        assert jobs.status(run).active and jobs.status(run).pid == pid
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


def test_a_draft_is_typed_and_a_vote_pinned(demo, serve, page):
    page.goto(f"{serve()}/roll_call")
    page.get_by_role("radio", name="Your own draft").click()
    page.get_by_role("textbox", name="Title").fill("Harbour dues")
    page.keyboard.press("Enter")
    draft = demo.forecast(title="Harbour dues")
    expect(heading(page, draft.finding())).to_be_visible()
    member = draft.members.sort_values("name").iloc[0]
    page.get_by_role("combobox", name="Pin as nay").click()
    page.get_by_role("option", name=member["label"]).click()
    expect(page).to_have_url(re.compile(f"nay={member['member_id']}"))
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    chances = pd.read_csv(download.value.path()).set_index("member_id")["p_yea"]
    assert chances.pop(member["member_id"]) == 0 and chances.min() > 0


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


def export_button(page, name):
    return page.locator(f".st-key-export-{name}").get_by_role("button")


def test_a_lasso_links_the_maps_describes_its_members_and_is_exported(demo, serve, page):
    page.goto(f"{serve()}/clusters")
    expect(page.get_by_text("Draw a lasso")).to_be_visible()
    dots = page.locator(".subplot.x2y2 .scatterlayer .trace").nth(0).locator(".point")
    expect(dots.first).to_be_visible()
    boxes = [dot.bounding_box() for dot in dots.all()[:6]]
    xs, ys = ([box[axis] for box in boxes] for axis in "xy")
    left, right, top, bottom = min(xs) - 2, max(xs) + 12, min(ys) - 2, max(ys) + 12
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom), (left, top + 2)):
        page.mouse.move(*corner, steps=6)
    page.mouse.up()

    expect(page.get_by_role("button", name="Clear the selection")).to_be_visible()
    picked = re.findall(r"picked=(\w+)", page.url)
    assert 6 <= len(picked) < 75
    page.reload()
    expect(page.get_by_text(f"Selection · {len(picked)} members")).to_be_visible()
    for panel in ("xy", "x2y2"):
        expect(page.locator(f".subplot.{panel} .point[style*='opacity: 0.85']")).to_have_count(len(picked))

    export_button(page, "cluster-maps").click()
    page.get_by_role("radio", name="One column").click()
    page.get_by_role("radio", name="SVG").click()
    expect(page.get_by_role("dialog").get_by_role("button", name="SVG")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Both, with caption and record").click()
    with zipfile.ZipFile(download.value.path()) as files:
        assert b'width="237.6pt"' in files.read("cluster-maps.svg") and b"Fictional" in files.read("captions.txt")
        assert set(pd.read_csv(files.open("cluster-maps.csv")).query("selected")["member_id"]) == set(picked)
        record = json.loads(files.read("record.json"))
    assert (record["dataset"], record["seed"], record["run"]["map"]) == ("demo", 0, demo.run.folder("map").name)


def test_a_masking_run_and_an_uploaded_attribute(load, tables, serve, page, tmp_path):
    load(tables)
    ensure_all([task for task in engine.open_session("test", "10").run.for_pages() if task[1] in ("map", "corpus")])
    address = serve()
    page.goto(f"{address}/cold_start?session=10&seeds=1&mask=named")
    page.get_by_role("combobox", name="Members").click()
    page.get_by_role("option", name="Member004").click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Mask and train again").click()
    expect(heading(page, "For masked members, log loss is")).to_be_visible(timeout=TRAINING)
    expect(page.get_by_text("Where the masked (1 of the members)")).to_be_visible()
    export_button(page, "cold-start").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Data as CSV").click()
    scores = engine.open_session("test", "10").cold_start(members=["004"], seeds=1).scores()
    assert pd.read_csv(download.value.path())["masked_log_loss"].round(6).equals(scores["masked_log_loss"].round(6))

    (tmp_path / "caucus.csv").write_text("member_id;Caucus\n004;Foresters\n007;foresters\n")
    page.goto(f"{address}/clusters?session=10")
    page.get_by_text("Add an attribute").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "caucus.csv")
    expect(page.get_by_text("Stored caucus for 2 members")).to_be_visible()
    expect(page.locator(".legendtext").first).to_have_text("Foresters")
