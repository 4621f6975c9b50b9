import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn

import engine
from engine.evaluation import labels, metrics, protocols, windows
from engine.evaluation.splitter import Splitter
from engine.evaluation.trial import Trial
from engine.features.encoder import Encoder
from engine.models.joint import fit_joint
from engine.settings import Settings
from tests import parliament


@given(st.lists(st.tuples(st.booleans(), st.floats(0.01, 0.99)), min_size=1))
def test_metrics_agree_with_scikit_learn(votes):
    yea, p_yea = map(np.array, zip(*votes, strict=True))
    both = {"labels": [False, True]}
    assert metrics.accuracy(yea, p_yea) == pytest.approx(100 * sklearn.accuracy_score(yea, p_yea >= 0.5))
    assert metrics.log_loss(yea, p_yea) == pytest.approx(sklearn.log_loss(yea, p_yea, **both))


def test_bills_are_split_60_20_20_and_held_out_ones_leave_the_graph(load, tables):
    periods = protocols.periods(load(tables), "mou-random", "9")
    split = protocols.split(*periods, None, seed=0)
    evidence, test = split.evidence, split.test
    parts = [set(record.docket.items["measure"]) for record in (evidence.training, evidence.validation, test)]
    assert [len(part) for part in parts] == [15, 5, 5] and len(set().union(*parts)) == 25
    assert set(evidence.signatures["bill"]) == parts[0] | {"B26", "B27", "B28", "B29", "B30"}
    assert set(protocols.split(*periods, None, seed=1).test.docket.items["measure"]) != parts[2]


def test_seen_leaves_out_the_newcomers(load, tables):
    load(tables)
    scores = engine.benchmark("test", "mou-time", "majority").scores.query("subset in ('all', 'seen')")
    assert scores[["session", "subset", "votes"]].values.tolist() == [["10", "all", 25 * 15], ["10", "seen", 25 * 13]]


def test_validation_bills_are_not_learned_from_when_they_are_scored(load, tables):
    load(tables)
    scores = [
        engine.benchmark("test", "mou-random", "vote", validation=True, jobs=1, settings={"refit": refit}).scores[
            "log_loss"
        ]
        for refit in (True, False)
    ]
    assert scores[0].equals(scores[1])


def test_yang_has_three_labels_and_sets_dissenters_apart(load, tables, monkeypatch):
    tables = parliament.five_years(tables)
    load(tables)
    monkeypatch.setattr(windows, "_MIN_VOTES", 20)
    scores = engine.benchmark("test", "yang", "majority").scores.set_index("subset")
    votes = tables["votes"].query("session == '10' and roll % 2 == 0")
    for subset, own in {"all": votes, "dissenters": votes.query("member_id == '004'")}.items():
        expected = ["2023", len(own), pytest.approx(100 * (own["vote"] == "yea").mean())]
        assert scores.loc[subset, ["session", "votes", "accuracy"]].tolist() == expected
    with pytest.raises(engine.UserError, match="not '2021'"):
        engine.benchmark("test", "yang", "majority", sessions=[2021])


def test_hashtags_are_predicted_for_the_next_session(load, tables):
    # In session 10 the Reds drop one tag for a new one.
    statements = tables["statements"]
    text = statements["text"].mask(statements["time"] > "2021", statements["text"].str.replace("#homes", "#rents"))
    load(tables | {"statements": statements.assign(text=text)})
    scores = engine.benchmark("test", "hashtags", jobs=1).scores.set_index("model")
    assert scores["votes"].tolist() == [6 * 15] * 4
    # Five Reds use the new tag, and two newcomers use two old ones, of which the Red's #rents is counted already.
    assert scores.loc[["never", "as-before"], "accuracy"].tolist() == pytest.approx([100 * 60 / 90, 100 * 82 / 90])


def test_a_hashtags_polarity_is_its_commoner_tones_share():
    texts = ["great #one", "good #one #two", "awful #one", "#one", "bad #two", "terrible #two", "sad #two", "#flat"]
    assert labels.polarities(pd.DataFrame({"text": texts})).to_dict() == pytest.approx({"#one": 2 / 3, "#two": 0.75})


def test_a_threshold_of_tone_leaves_only_its_hashtags_as_labels(load, tables):
    statements = tables["statements"]
    tones = np.where(statements["text"].str.contains("#wages") | (statements.index % 3 > 0), "good ", "bad ")
    dataset = load(tables | {"statements": statements.assign(text=tones + statements["text"])})
    settings = Settings().changed(parliament.QUICK)
    splits = [
        Splitter(dataset, settings, print)(Trial("mou-time", "10", 0, 0.0, polarity, "joint", settings))
        for polarity in (0.5, 0.9)
    ]
    assert set(splits[1].evidence.topics.nodes.query("labelled")["topic"]) == {"#wages", "#homes"}
    every, few = (
        fit_joint(split.evidence, settings, Encoder(settings), 0).predict(split.test.docket) for split in splits
    )
    assert not np.array_equal(every, few)


def test_a_wrong_model_of_ones_own_is_told_so(load, tables):
    class Short:
        def __init__(self, evidence, settings, encoder, seed): ...

        def predict(self, docket):
            return [0.5]

    load(tables)
    with pytest.raises(engine.UserError, match="each of the docket's 375 ballots"):
        engine.benchmark("test", "mou-time", Short)
