import numpy as np
import pandas as pd
import pytest

import engine
from engine import Mask
from engine.evaluation.cold_start import masked_predictions
from engine.evaluation.protocols import periods
from engine.evaluation.splits import masked_members
from engine.pipeline import ensure
from engine.pipeline.text import read_topics
from engine.store.runs import Run
from engine.studies.cold_start import gain_from_words

MASKED = {"003", "004"}


def scrambled(tables):
    """The masked vote at random or not at all, sign other bills, and have other scores."""
    rng, votes, sponsors = np.random.default_rng(1), tables["votes"].copy(), tables["sponsors"]
    theirs = votes["member_id"].isin(MASKED)
    votes.loc[theirs, "vote"] = rng.choice(["yea", "nay", "absent"], theirs.sum())
    signed = tables["bills"][["session", "bill"]].sample(30, random_state=0).assign(role="sponsor")
    sponsors = pd.concat([sponsors[~sponsors["member_id"].isin(MASKED)], *(signed.assign(member_id=m) for m in MASKED)])
    members = tables["members"].assign(nominate_dim1=0.3)
    return tables | {"votes": votes[~theirs | (rng.random(len(votes)) < 0.8)], "sponsors": sponsors, "members": members}


def predictions(dataset, protocol, masked):
    trained, tested = periods(dataset, protocol, "10")
    run = ensure(Run.of(dataset, trained.session), ["text"])
    test, chances = masked_predictions(trained, tested, read_topics(run), masked, run.settings, 0)
    return pd.DataFrame(chances, pd.MultiIndex.from_frame(test.docket.ballots[["roll", "member_id"]]))


@pytest.mark.parametrize("protocol", ["mou-random", "mou-time"])
def test_scrambling_a_masked_members_history_changes_no_prediction(protocol, load, tables):
    true, changed = load(tables, "true"), load(scrambled(tables), "changed")
    after = predictions(changed, protocol, MASKED)
    assert set(after.index.get_level_values("member_id")) >= MASKED
    assert predictions(true, protocol, MASKED).loc[after.index].equals(after)
    unmasked = predictions(changed, protocol, {"003"})
    assert not np.allclose(predictions(true, protocol, {"003"}).loc[unmasked.index], unmasked, atol=1e-3)


def test_nor_does_it_move_anyone_on_the_masked_map(load, tables):
    runs = [Run.of(load(rows, name), "10") for name, rows in {"true": tables, "changed": scrambled(tables)}.items()]
    runs = [ensure(Run(run.dataset, "10", run.settings, mask=Mask(members=tuple(MASKED))), ["map"]) for run in runs]
    assert all(runs[0].read("map", model).equals(runs[1].read("map", model)) for model in ("vote", "joint"))


def test_a_larger_share_masks_everyone_that_a_smaller_does():
    members = pd.Series([f"M{number}" for number in range(40)])
    quarter, half = (masked_members(Mask(share), members, seed=0) for share in (0.25, 0.5))
    assert (len(quarter), len(half)) == (10, 20) and quarter < half != masked_members(Mask(0.5), members, seed=1)


def test_newcomers_across_sessions(load, tables):
    load(tables)
    sweep = engine.open_session("test", "10").cold_start(newcomers=True, seeds=1, across=True)
    assert sweep.masks == (Mask(members=("015", "016")),)
    assert sweep.scores()[["votes", "masked_votes"]].values.tolist() == [[25 * 15, 25 * 2]] * 3


def test_on_the_113th_words_help_the_masked(us):
    assert gain_from_words(engine.open_session("us", "113").cold_start([0.5], seeds=1).scores()).item() > 0


def test_a_masked_member_lands_in_their_faction_by_words_alone(demo):
    landed = demo.landing(Mask(0.25)).query("party == 'Harbour' and statements > 0 and model == 'joint'")
    assert np.corrcoef(landed["y"], landed["y_masked"])[0, 1] > 0.8
