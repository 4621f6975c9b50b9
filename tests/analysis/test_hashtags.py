import numpy as np
import pandas as pd
import pytest

from engine.analysis import hashtags
from engine.analysis.corpus import Corpus
from engine.features.words import count_words


def uses(**tags):
    return pd.DataFrame([(who, tag) for who in tags for tag in tags[who].split()], columns=["member_id", "tag"])


def test_valence_goes_by_each_sides_share_and_not_its_count():
    used = uses(left="a b", right="a a b c c c c c", centre="a d")
    valence = hashtags.tag_valence(used, pd.Series({"left": -1, "right": 1, "centre": 0}))
    assert valence[["a", "b", "c"]].tolist() == pytest.approx([-1 / 3, -0.6, 1]) and np.isnan(valence["d"])
    members = hashtags.member_valence(used, valence)["valence"]
    assert members.to_dict() == pytest.approx({"centre": -1 / 3, "left": -7 / 15, "right": 7 / 15})


def test_two_parties_alone_make_a_chambers_r_high():
    members = pd.DataFrame({"party": ["L"] * 6 + ["R"] * 6, "chamber": "Diet"})
    members["x"], members["y"] = np.repeat([0, 20], 6) + [1, 2, 3] * 4, np.repeat([0, 20], 6) + [1, 3, 1] * 4
    r = hashtags.correlations(members, "x", "y").set_index("party")["r"]
    assert r["All"] > 0.99 and r[["L", "R"]].tolist() == pytest.approx([0, 0])


def test_each_side_counts_members_and_not_posts():
    table = hashtags.by_side(
        uses(a="x x x y", b="x", c="y", stranger="y"), pd.Series({"a": True, "b": True, "c": False})
    )
    assert table[["tag", "share_of_supporters", "share_of_opponents"]].values.tolist() == [["x", 1, 0], ["y", 0.5, 1]]


def test_a_bill_is_mentioned_by_its_number_or_two_rare_words():
    posts = {
        "Pass S. 22!": True,
        "#s22": True,
        "S 221": False,
        "it's 22": False,
        "#MinimumWage": True,
        "Wage act": False,
    }
    names = pd.Series(["Minimum Wage Reform Act"] + ["Reform Act"] * 20)
    assert hashtags.mentions_bill(pd.Series(list(posts)), "S. 22", names[0], names).tolist() == list(posts.values())


def test_neither_one_loud_member_nor_a_busy_group_sets_a_word_apart():
    texts = {f"in{n}": "river hello news " * 50 for n in range(8)} | {f"out{n}": "hills hello news" for n in range(8)}
    texts["in0"] += "shout " * 500
    texts["out0"] = texts["out1"] = "hills hello news shout"
    posts = pd.DataFrame({"member_id": list(texts), "text": list(texts.values())})
    counts, words = count_words(posts["text"], np.arange(16), 100)
    cells = counts.tocoo()
    said = pd.DataFrame({"member_id": posts["member_id"].to_numpy()[cells.row], "word": cells.col, "count": cells.data})
    corpus, inside = Corpus.of(posts, pd.DataFrame({"word": words, "is_name": False}), said), posts["member_id"][:8]
    assert corpus.distinctive(inside, posts["member_id"])["word"].tolist() == ["river"]
    assert corpus.examples(inside, ["river", "hills"])["member_id"].tolist() == ["in1"]
