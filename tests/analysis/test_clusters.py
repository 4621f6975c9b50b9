import numpy as np
import pandas as pd
import pytest

from engine.analysis import clusters, projection

SPREADS = {
    "a ball": lambda rng, n: rng.normal(size=(n, 40)),
    "a cigar": lambda rng, n: rng.normal(size=(n, 3)) * [5, 1, 1],
    "an even line": lambda rng, n: rng.uniform(size=(n, 1)),
    "a long tail": lambda rng, n: rng.lognormal(0, 0.7, (n, 2)),
}


def blobs(k, n=90, apart=7):
    truth = np.arange(n) % k
    return np.random.default_rng(0).normal(size=(n, 6)) + apart * np.eye(6)[truth], truth


@pytest.mark.parametrize("members", [25, 250])
@pytest.mark.parametrize("shape", SPREADS)
def test_a_smooth_spread_has_no_clear_clusters(shape, members):
    assert clusters.suggest(SPREADS[shape](np.random.default_rng(0), members)) is None


@pytest.mark.parametrize("k", [2, 3, 5])
def test_planted_clusters_are_counted_and_found(k):
    vectors, truth = blobs(k)
    assert clusters.suggest(vectors) == k
    assert np.array_equal(clusters.matched(clusters.split(vectors, k), truth), truth)


def test_members_who_coincide_are_one_cluster():
    assert clusters.suggest(np.ones((20, 3))) is None and not clusters.split(np.ones((20, 3)), 4).any()


def test_one_who_changes_sides_between_seeds_is_unstable():
    vectors, truth = blobs(2)
    moved = vectors.copy()
    moved[0] = vectors[1]
    stability = clusters.stability([(vectors, truth), (-moved, clusters.split(moved, 2))])
    assert stability[0] == 0.5 and (stability[1:] == 1).all()


def test_many_small_groups_explain_nothing_by_chance():
    labels, states = np.arange(200) % 2, pd.Series(np.random.default_rng(0).integers(50, size=200))
    assert clusters.explained(labels, states) < 0.1
    assert clusters.explained(labels, pd.Series(["Tea", None] * 100)) == 1


def test_aligning_undoes_a_turn_a_scale_and_a_shift_and_keeps_a_real_move():
    reference = pd.DataFrame(blobs(3)[0])
    moved = reference.copy()
    moved.loc[0] += 5
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(6, 6)))[0]
    np.testing.assert_allclose(
        projection.aligned(3 * moved @ turn + 2, reference, reference.index[1:]), moved, atol=1e-9
    )
