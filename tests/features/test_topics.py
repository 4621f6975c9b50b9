import numpy as np
import pandas as pd
import pytest

from engine.features import phrases, words
from engine.features.encoder import Encoder
from engine.features.hashtags import own_words
from engine.features.topics import find_topics
from engine.settings import Settings

SETTINGS = Settings(encoder="hashing", min_topic_uses=2, k=2)


def topics_of(*posts, settings=SETTINGS):
    statements = pd.DataFrame(posts, columns=["member_id", "text"], dtype="str")
    return find_topics(statements, settings, Encoder(settings))


@pytest.mark.parametrize(
    ("text", "own"),
    [("So true RT @x: #no", "So true"), ("MT @x: #no", ""), ("Yes. QT @x one\ntwo", "Yes."), ("ART @x", "ART @x")],
)
def test_other_peoples_words_are_left_out(text, own):
    assert own_words(pd.Series([text])).tolist() == [own]


def test_hashtags_their_users_and_their_pairs():
    topics = topics_of(
        ("a", "#Wages and #JOBS, #wages! #tx #2020 example.org/#wages2"),
        ("a", "More #wages #mine #mine"),
        ("a", "#mine"),
        ("b", "#jobs #wages #tx #2020 RT @a: #mine"),
    )
    assert topics.nodes["topic"].tolist() == ["#wages", "#jobs"]
    assert topics.uses.values.tolist() == [["a", 0, 2], ["a", 1, 1], ["b", 0, 1], ["b", 1, 1]]
    assert topics.pairs.query("topic == 0 and other == 1")["count"].item() == 2


def test_a_hashtags_vector_is_the_mean_of_k_of_its_statements():
    texts = ["apples #fruit", "pears #fruit", "plums #fruit"]
    node = topics_of(*zip("abc", texts, strict=True)).nodes.iloc[0]
    drawn = [text for text in texts if text in node["text"]]
    assert len(drawn) == 2
    np.testing.assert_allclose(node["vector"], Encoder(SETTINGS)(drawn).mean(axis=0), atol=1e-6)


def test_key_phrases_stand_in_for_hashtags():
    filler = "It is so, and it is not. " * 40
    releases = [
        f"Official statement. {filler}We need a higher Minimum Wage, and {word} too." for word in ("oats", "rye")
    ]
    releases += [f"Official statement. On {word}, border security first." for word in ("maps", "tents")]
    releases += [f"Official statement. {word}." for word in ("One", "Two", "Three")]
    topics = topics_of(*zip("abcdabc", releases, strict=True))
    nodes = topics.nodes.set_index("topic")
    assert {"minimum wage", "border security"} <= set(nodes.index) and "official statement" not in nodes.index
    assert "Minimum Wage" in nodes.loc["minimum wage", "text"]


def test_no_statements_give_no_topics():
    assert topics_of().nodes.empty and topics_of(("a", "Alone")).nodes.empty


def test_phrases_chosen_on_a_sample_are_found_in_every_statement(monkeypatch):
    monkeypatch.setattr(words, "_CHUNK", 250)
    texts = pd.Series(["On red tape." if number % 7 == 0 else "It is not." for number in range(70)])
    found = phrases.key_phrases(texts, 5)
    assert sorted(found["post"]) == list(range(0, 70, 7)) and set(found["topic"]) == {"red tape"}
