import json
import re
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.colors
import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

import engine
from engine.exhibits import Exhibit, discipline, hashtags, members
from engine.export import Print
from engine.export.convert import to_matplotlib
from engine.export.images import render
from engine.export.latex import to_latex
from engine.figures import charts
from engine.pipeline import layout

NASTY = "=$\\frac{a}$ 5% <b>*x*</b> & _y"


def svg_texts(content):
    return [element.text for element in ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")]


def test_points_bars_and_bands_keep_their_values(demo):
    shown = members.session_map(demo, "joint")
    drawn = np.concatenate([dots.get_offsets() for dots in to_matplotlib(shown.figure, Print()).axes[0].collections])
    np.testing.assert_allclose(np.sort(drawn, axis=0), np.sort(shown.data[["x", "y"]], axis=0))

    shown = discipline.Loyalty(demo).spread()
    bars = [bar for stack in to_matplotlib(shown.figure, Print()).axes[0].containers for bar in stack]
    assert [bar.get_height() for bar in bars] == shown.data["count"].tolist()
    assert [bar.get_y() for bar in bars[25:]] == [bar.get_height() for bar in bars[:25]]

    shown = discipline.Loyalty(demo).cohesion()
    senate, own = (
        to_matplotlib(shown.figure, Print()).axes[1],
        shown.data.query("chamber == 'Senate' and party == 'Harbour'"),
    )
    assert senate.get_title() == "Senate" and senate.lines[0].get_ydata().tolist() == own["cohesion"].tolist()
    assert senate.patches[0].get_xy()[:3, 1].tolist() == own["low"].tolist()


@pytest.mark.parametrize(("columns", "points"), [(1, "237.6"), (2, "496.8")])
def test_a_pdf_is_a_vector_at_its_width_with_its_font(columns, points, demo):
    pdf = render(members.session_map(demo, "joint", colour="nominate_dim1").figure, Print(columns=columns))
    assert f"/MediaBox [ 0 0 {points} ".encode() in pdf and b"/FontFile2" in pdf
    assert b"/Subtype /Image" not in pdf and b"/Type3" not in pdf


def test_an_svg_carries_its_font_and_no_type_is_under_six_points(demo):
    svg = render(hashtags.valence(demo).figure, Print("svg", columns=1)).decode()
    assert "Fictional data" in svg_texts(svg) and "@font-face" in svg and "<image" not in svg
    assert min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", svg))) >= 6


def test_greyscale_has_no_colour_and_still_tells_parties_apart(demo, tmp_path):
    figure = discipline.Loyalty(demo).spread().figure
    (tmp_path / "grey.png").write_bytes(render(figure, Print("png", 1, greyscale=True)))
    assert np.ptp(imread(tmp_path / "grey.png")[..., :3], axis=2).max() == 0
    stacks = to_matplotlib(figure, Print(greyscale=True)).axes[0].containers
    assert np.ptp([matplotlib.colors.to_rgb(stack[0].get_facecolor())[0] for stack in stacks]) > 0.5


def test_labels_on_close_neighbours_do_not_collide(demo):
    crowd = tuple(demo.neighbours("M001")["member_id"].head(20))
    ax = to_matplotlib(members.session_map(demo, "joint").figure, Print(labels=crowd)).axes[0]
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == 20 and not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max) for box in boxes)


def test_a_small_rate_is_printed_as_a_percentage(demo):
    rates = pd.DataFrame({"party": ["Red"], "rate": [0.02]})
    figure = charts.bars(rates, "party", "rate", demo.run.dataset.settings, xaxis={"tickformat": ".1%"})
    assert "2%" in svg_texts(render(figure, Print("svg")))


def test_latex_is_booktabs_with_text_as_text():
    data = pd.DataFrame({"who": [NASTY, "[a]\nb"], "share": [-0.5, None], "hidden": 1})
    tex = to_latex(Exhibit("t", "", data, columns={"who": ("#Who", ""), "share": ("Share", ".0%")}), "100% sure")
    assert tex.splitlines()[3:-2] == [
        r"\caption{100\% sure}",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"\#Who & Share \\",
        r"\midrule",
        r"=\$\textbackslash{}frac\{a\}\$ 5\% "
        r"\textless{}b\textgreater{}{*}x{*}\textless{}/b\textgreater{} \& \_y & $-$50\% \\",
        r"{[}a] b &  \\",
        r"\bottomrule",
    ]


def test_the_demos_export(demo, tmp_path):
    names = {path.name for path in engine.export_session(demo, tmp_path / "out")}
    record = json.loads((tmp_path / "out" / "record.json").read_bytes())
    stems = {"cluster-maps-harbour", "valence", "cohesion", "cosponsorship-senate", "coverage", "seats-actual"}
    assert {f"{stem}.{suffix}" for stem in stems for suffix in ("pdf", "csv")} <= names
    assert {f"{stem}.csv" for stem in record["captions"]} == {name for name in names if name.endswith(".csv")}
    assert all(caption.endswith("Fictional data.") for caption in record["captions"].values())
    assert record["settings"]["encoder"] == "hashing"
    links, gaps = (pd.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("links", "gaps"))
    assert ["SB151", "#liftthewage", False] in links[["bill", "hashtag", "dismissed"]].values.tolist()
    assert len(gaps) == 9 and {"gap-timeline.pdf", "gap-rates-party.pdf", "said-against-voted.pdf"} <= names

    clusters, vectors = (pd.read_csv(tmp_path / "out" / f"{name}.csv") for name in ("clusters", "embeddings"))
    assert (
        len(clusters) == len(vectors) == 2 * 136 and "icpsr" in clusters and clusters["stability"].between(0, 1).all()
    )
    joint = vectors.query("model == 'joint'").set_index(["member_id", "chamber"]).filter(like="dim_")
    np.testing.assert_allclose(joint, demo.embeddings().loc[joint.index], rtol=1e-6)


def test_an_export_keeps_users_text_as_text_and_its_files_in_its_folder(load, tables, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "umap_layout", lambda vectors, seed: vectors.iloc[:, :2].set_axis(["x", "y"], axis=1))
    tables["members"].loc[0, "name"] = NASTY
    for name in ("members", "rollcalls", "votes"):
        tables[name] = tables[name].assign(chamber="../$Diet$")
    tables["members"]["party"] = tables["members"]["party"].replace({"Red": "_$Red$"})
    load(tables)
    written = engine.export_session(engine.open_session("test", "9"), tmp_path / "out", format="SVG", labels=["000"])
    assert set(written) == set((tmp_path / "out").iterdir())
    texts = svg_texts((tmp_path / "out" / "valence.svg").read_bytes())
    assert {f"{NASTY} (_$Red$-N)", "_$Red$", "../$Diet$"} <= set(texts)
    assert pd.read_csv(tmp_path / "out" / "embeddings.csv")["name"][0] == f"'{NASTY}"
    assert pd.read_csv(tmp_path / "out" / "clusters.csv")["cluster"].isna().all()


def test_the_three_required_tables_export(load, tables, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "umap_layout", lambda vectors, seed: vectors.iloc[:, :2].set_axis(["x", "y"], axis=1))
    roster, rollcalls = tables["members"].iloc[:, :5].assign(party="All"), tables["rollcalls"]
    load(
        {
            "members": roster.drop(columns="nominate_dim1").assign(name="Ann"),
            "votes": tables["votes"],
            "rollcalls": rollcalls,
        }
    )
    names = {path.name for path in engine.export_session(engine.open_session("test", "9"), tmp_path / "out")}
    assert {"cluster-maps-all.pdf", "cohesion.pdf"} <= names and not {"valence.pdf", "coverage.pdf"} & names
