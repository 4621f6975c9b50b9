"""Yang et al.'s model and the learned baselines."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.evaluation.metrics import accuracy
from engine.evaluation.windows import Windows
from engine.features.docket import ABSENT, YEA
from engine.models import FOLDED, MODELS, fitter
from tests import parliament

RIVALS = [name for name in MODELS if name not in FOLDED]


@pytest.mark.parametrize("name", RIVALS)
def test_each_learns_and_scores_a_bill_the_same_alone(name, across, fit):
    test, model = across[1], fit(using=fitter(name), max_epochs=60, refit=False)
    p_yea, seen = model.predict(test.docket), test.docket.ballots["member_id"] < "015"
    # With no text, nothing says whose bill it is.
    least = -3 if name == "clinton" else 8
    assert accuracy(test.yea[seen], p_yea[seen]) >= 100 * test.yea[seen].mean() + least
    one = test.only(pd.Series(test.docket.items.index == 7))
    assert model.predict(one.docket) == pytest.approx(p_yea[test.docket.ballots["item"] == 7], abs=1e-4)


@pytest.fixture
def window(load, tables):
    return Windows(load(parliament.five_years(tables))).split("2023", 0)


def test_triplet_cuts_its_ranking_by_the_ratio(window, fit):
    model, (docket, votes) = fit(evidence=window.evidence, using=fitter("triplet")), window.test.three_way()
    told = model.given(window.test.ratios())
    absent, yea, item = told.absences(docket), told.predict(docket) >= 0.5, docket.ballots["item"]
    assert np.array_equal(np.bincount(item, absent), np.bincount(item, votes == ABSENT))
    assert np.array_equal(np.bincount(item, yea & ~absent), np.bincount(item, votes == YEA))

    members, bills = model.embed(docket)
    first = docket.ballots[item == 0]
    distances = np.linalg.norm(members.droplevel([1, 2]).loc[first["member_id"]] - bills[0], axis=1)
    assert np.array_equal(np.argsort(distances), np.argsort(-model.predict(docket)[item == 0]))


def test_a_baseline_expects_the_member_who_is_always_away(window, fit):
    model, (docket, _) = fit(evidence=window.evidence, using=fitter("lstm-gcn"), max_epochs=60), window.test.three_way()
    # A newcomer is known only by party and state, and 016 has those of 004.
    assert set(docket.ballots["member_id"][model.absences(docket)]) - {"016"} == {"004"}


def test_which_models_read_the_sponsors(across, fit):
    docket = across[1].docket
    unsigned = replace(docket, sponsors=docket.sponsors.head(0))
    models = [fit(using=fitter(name)) for name in ("cnn", "cnn-meta", "triplet")]
    models.append(fit(using=fitter("triplet"), context=False))
    reads = [not np.array_equal(model.predict(docket), model.predict(unsigned)) for model in models]
    assert reads == [False, True, True, False]
