"""Vectors for a network's nodes from random walks: DeepWalk (Perozzi et al. 2014) and node2vec (Grover et al. 2016)."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

_WALKS, _LENGTH, _WINDOW = 10, 40, 3


def walks(weights: sparse.csr_array, rng: np.random.Generator, *, p: float = 1, q: float = 1) -> np.ndarray:
    """Weighted walks on a symmetric network, a row for each, from every node that has an edge.

    A step back is 1/`p` as likely as a step to a common neighbour, and a step further away 1/`q`.
    """
    reached, linked = np.r_[0, np.cumsum(weights.data, dtype=float)], weights.toarray() > 0
    floor, total = reached[weights.indptr[:-1]], np.diff(reached[weights.indptr])

    def draw(nodes: np.ndarray) -> np.ndarray:
        edges = np.searchsorted(reached, floor[nodes] + rng.random(len(nodes)) * total[nodes], side="right") - 1
        return weights.indices[np.minimum(edges, weights.indptr[nodes + 1] - 1)]

    steps = [np.repeat(np.flatnonzero(total), _WALKS)]
    steps.append(draw(steps[0]))
    while len(steps) < _LENGTH:
        step, undecided = np.empty_like(steps[-1]), np.arange(len(steps[-1]))
        while len(undecided):
            came_from = steps[-2][undecided]
            step[undecided] = tried = draw(steps[-1][undecided])
            bias = np.where(tried == came_from, 1 / p, np.where(linked[came_from, tried], 1, 1 / q))
            undecided = undecided[rng.random(len(tried)) * max(1, 1 / p, 1 / q) > bias]
        steps.append(step)
    return np.stack(steps, axis=1)


def walk_vectors(weights: sparse.csr_array, dimensions: int, seed: int, *, p: float = 1, q: float = 1) -> np.ndarray:
    """Skip-gram's solution in closed form: the factors of the positive PMI of nodes that walks meet together.

    Levy and Goldberg (2014) show that the two are equivalent. A node with no edge gets zeros.
    """
    nodes, paths = weights.shape[0], walks(weights, np.random.default_rng(seed), p=p, q=q).astype(np.int64)
    vectors = np.zeros((nodes, dimensions), np.float32)
    if len(paths):
        pairs = np.concatenate([paths[:, :-gap] * nodes + paths[:, gap:] for gap in range(1, _WINDOW + 1)], axis=None)
        together = np.bincount(pairs, minlength=nodes**2).reshape(nodes, nodes)
        together = together + together.T
        by_chance = np.outer(together.sum(axis=0), together.sum(axis=0)) / together.sum()
        information = np.log(np.maximum(1, together / np.maximum(by_chance, 1e-9)))
        factors, strength, _ = randomized_svd(information, min(dimensions, nodes), random_state=seed)
        vectors[:, : len(strength)] = factors * strength
    return vectors / max(1e-9, vectors[:, :2].std())
