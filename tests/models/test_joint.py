from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

from engine.evaluation.metrics import accuracy
from engine.models import files, losses
from engine.models.joint import fit_vote
from engine.settings import RELATIONS


def only(docket, item):
    return replace(
        docket,
        items=docket.items.iloc[[item]].reset_index(drop=True),
        sponsors=docket.sponsors.query("item == @item").assign(item=0),
        ballots=docket.ballots.query("item == @item").assign(item=0),
    )


def test_it_learns_what_a_constant_cannot(fit, across):
    test = across[1]
    assert accuracy(test.yea, fit(max_epochs=100).predict(test.docket)) > 90 > 100 * test.yea.mean() + 10


def test_the_same_seed_gives_the_same_result_and_leaves_the_callers_alone(fit, across):
    state = torch.get_rng_state()
    first, again, other = (fit(seed=seed).predict(across[1].docket) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.allclose(first, other)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("relation", RELATIONS)
def test_each_relation_moves_the_embeddings(relation, fit, across):
    """The weights stay the same, so only the relation's edges can account for the change."""
    model, docket = fit(), across[0].training.docket
    graph = model.frozen.graph
    assert any(edge[1] == relation and weights.nnz for edge, weights in graph.edges.items())
    cut = replace(graph, edges={edge: weights for edge, weights in graph.edges.items() if edge[1] != relation})
    without = replace(model, frozen=replace(model.frozen, graph=cut))
    assert not np.allclose(model.embed(docket), without.embed(docket), atol=1e-5)


@pytest.mark.parametrize("weight", ["vote_weight", "topic_weight", "follow_weight"])
def test_each_loss_moves_the_embeddings(weight, fit, across):
    """A tiny weight and not zero, so that both fits draw the same random numbers."""
    docket = across[0].training.docket
    assert not np.allclose(fit().embed(docket), fit(**{weight: 1e-12}).embed(docket), atol=1e-3)


def test_vote_reads_nothing_from_twitter(fit, across):
    evidence, test = across
    silent = replace(evidence, topics=None, follows=evidence.follows.head(0))
    assert np.array_equal(fit(using=fit_vote).predict(test.docket), fit(evidence=silent).predict(test.docket))
    assert not np.allclose(fit(using=fit_vote).predict(test.docket), fit().predict(test.docket))


def test_a_bill_scores_the_same_alone_or_in_a_batch(fit, across):
    model, docket = fit(), across[1].docket
    together = model.predict(docket)
    for item in (0, 7, 24):
        np.testing.assert_allclose(
            model.predict(only(docket, item)), together[docket.ballots["item"] == item], atol=1e-6
        )


def test_a_draft_with_new_words_and_no_sponsor_is_scored(fit, across):
    draft = only(across[1].docket, 0)
    draft = replace(draft, items=draft.items.assign(measure="DRAFT", text="Zeppelins"), sponsors=draft.sponsors.head(0))
    p_yea = fit().predict(draft)
    assert len(p_yea) == 15 and ((p_yea > 0) & (p_yea < 1)).all()


def test_unseen_members_share_the_blank_id(fit, across):
    docket = across[1].docket
    strangers = docket.roster.head(2).assign(member_id=["new", "newer"], party="Red", state="S")
    vectors = fit().embed(replace(docket, roster=pd.concat([docket.roster, strangers]))).droplevel([1, 2])
    # 015 is a Red from S who is new in session 10, and 003 is one who is not.
    np.testing.assert_allclose(vectors.loc[["new", "newer"]], vectors.loc[["015", "015"]], atol=1e-6)
    assert not np.allclose(vectors.loc["new"], vectors.loc["003"], atol=1e-3)


def test_words_place_a_stranger_beside_the_colleagues_who_speak_alike(fit, across):
    """The Reds are 000, 003 and so on to 012, and in the next session 015. Two of the old ones get his words."""
    evidence, docket = across[0], across[1].docket
    authors = pd.DataFrame({"member_id": ["003", "006", "009", "012", "015"], "statements": 1})

    def distances(own, **changes):
        words = list(np.array([[9, 0, 1], [9, 0, 1], [0, 9, 1], [0, 9, 1], own]))
        topics = replace(evidence.topics, authors=authors.assign(words=words, signs=words))
        vectors = fit(evidence=replace(evidence, topics=topics), **changes).embed(docket).droplevel([1, 2])
        return [
            np.linalg.norm(vectors.loc["015"] - vectors.loc[pair].mean()) for pair in (["003", "006"], ["009", "012"])
        ]

    (near, far), (far_again, near_again) = distances([9, 0, 1]), distances([0, 9, 1])
    assert near < far / 3 and near_again < far_again / 3
    assert distances([9, 0, 1], words=False) == distances([0, 9, 1], words=False)


def test_party_only_gives_a_party_one_chance(fit, across):
    model, docket = fit(using=fit_vote), across[1].docket
    benches = [docket.ballots["item"], docket.ballots["party"]]
    means = pd.Series(model.predict(docket)).groupby(benches).transform("mean")
    np.testing.assert_allclose(model.predict_by_party(docket), means, atol=1e-6)


def test_a_saved_model_predicts_the_same(fit, across, tmp_path):
    model = fit()
    files.save(model, tmp_path / "joint.safetensors")
    loaded = files.load(tmp_path / "joint.safetensors")
    assert loaded.settings == model.settings
    np.testing.assert_allclose(loaded.predict(across[1].docket), model.predict(across[1].docket), atol=1e-6)


def test_early_stopping_ends_a_fit_that_validation_does_not_bear_out(fit, across):
    evidence = across[0]
    contrary = replace(evidence, validation=replace(evidence.validation, yea=~evidence.validation.yea))
    assert fit(evidence=contrary, max_epochs=300).epochs <= 10 < fit(max_epochs=300).epochs


def test_precedents_predict_an_unseen_session_with_a_barely_trained_network(fit, across):
    test = across[1]
    with_them, without = (fit(max_epochs=1, precedent_weight=share).predict(test.docket) for share in (0.95, 0))
    assert accuracy(test.yea, with_them) > accuracy(test.yea, without) + 8


def test_a_refit_learns_from_the_validation_bills_too(fit):
    assert [len(fit(refit=refit).frozen.graph.x["bill"]) for refit in (False, True)] == [20, 25]


def test_the_papers_settings(fit, across, monkeypatch):
    sizes, loss = [], losses.Labels.loss
    monkeypatch.setattr(
        losses.Labels, "loss", lambda self, x: sizes.append(int(self.weight.count_nonzero())) or loss(self, x)
    )
    model = fit(preset="paper", max_epochs=1)
    assert sizes[:3] == [128, 128, 300 - 256]
    assert model.colleagues is None and not model.settings.words
    assert (model.settings.learning_rate, model.settings.k) == (1e-4, 50)
    assert {edge[1] for edge in model.frozen.graph.edges} == set(RELATIONS[:6])
    assert model.frozen.graph.x["bill"].shape[1] == len(model.encoder(["text"])[0])


def test_it_still_learns_in_the_mixed_precision_of_a_gpu(fit, across, monkeypatch):
    def predict(*, mixed):
        monkeypatch.setattr(
            "engine.models.joint.mixed_precision", lambda device: torch.autocast(device.type, torch.bfloat16, mixed)
        )
        return fit(max_epochs=40).predict(across[1].docket)

    mixed = predict(mixed=True)
    assert accuracy(across[1].yea, mixed) > 90 and not np.array_equal(mixed, predict(mixed=False))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_a_fit_on_the_gpu_serves_a_cpu(fit, across, tmp_path, monkeypatch):
    model, test = fit(max_epochs=100), across[1]
    assert next(model.network.parameters()).is_cuda and accuracy(test.yea, model.predict(test.docket)) > 90
    files.save(model, tmp_path / "joint.safetensors")
    monkeypatch.setattr(files, "best_device", lambda: torch.device("cpu"))
    on_cpu = files.load(tmp_path / "joint.safetensors")
    np.testing.assert_allclose(on_cpu.predict(test.docket), model.predict(test.docket), atol=1e-3)
