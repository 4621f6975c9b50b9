"""The heterogeneous graph of Mou et al. (2021), section 3.1, frozen at the fit.

A docket joins a frozen graph as extra nodes. Its bills receive messages and send none, so each scores the same
alone or in a batch. Its members send only to its own bills, as their sponsors.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from engine.features.context import sponsor_context
from engine.features.docket import Docket, Evidence
from engine.features.encoder import Encoder
from engine.features.seats import cosponsorship, seat_numbers, seats_of, sponsorship, topic_uses
from engine.settings import Settings

#: (sender, relation, receiver), as PyTorch Geometric has it.
EdgeType = tuple[str, str, str]

_ENDS = {
    "cosponsors": ("member", "member"),
    "similar": ("bill", "bill"),
    "cooccurs": ("topic", "topic"),
    "signs": ("member", "bill"),
    "uses": ("member", "topic"),
    "matches": ("topic", "bill"),
    "leads": ("member", "bill"),
}
ATTRIBUTES = ("member_id", "party", "state", "chamber")

_words_of = CountVectorizer(stop_words="english", token_pattern=r"(?u)\b[^\W\d_]{3,}\b").build_analyzer()


@dataclass(frozen=True)
class Graph:
    #: Node features by type. A member's are codes into the vocabulary, where 0 is blank.
    x: dict[str, np.ndarray]
    #: Weights with a row for each receiver and a column for each sender.
    edges: dict[EdgeType, sparse.csr_array]


@dataclass(frozen=True)
class Placement:
    """A graph, and where a docket lies in it: its seats and items are the last member and bill nodes."""

    graph: Graph
    #: member_id, chamber, party, state, on_roster, in_majority
    seats: pd.DataFrame
    #: Each item's whole text vector, and its other features.
    text: np.ndarray
    context: np.ndarray
    #: Features of each pair of seat and item.
    ties: np.ndarray
    #: Each ballot's position in `seats`.
    ballot_seats: np.ndarray


@dataclass(frozen=True)
class FrozenGraph:
    """The fitted graph, with all that it takes to add a docket to it."""

    graph: Graph
    #: The known values of each member attribute, the kinds of bill, and the words of bills.
    vocabulary: dict[str, list[str]]
    thresholds: dict[str, float]
    #: The words of each bill and topic.
    bags: dict[str, sparse.csr_array]
    #: The centre and axes that reduce a bill's text vector.
    text_space: dict[str, np.ndarray]


def freeze(evidence: Evidence, settings: Settings, encoder: Encoder) -> tuple[FrozenGraph, Placement]:
    """The graph of the training bills, and the place of their own docket in it."""
    docket, topics = evidence.training.docket, evidence.topics
    seats = seats_of(docket)
    vocabulary = {name: sorted(seats[name].dropna().unique()) for name in ATTRIBUTES}
    # An id that nothing trains would be noise.
    vocabulary["member_id"] = sorted(evidence.members() & set(vocabulary["member_id"]))
    vocabulary["form"] = sorted(_forms(docket).unique())
    vocabulary["word"] = sorted({word for text in docket.items["text"] for word in _words_of(text)})
    bags = {"bill": _bag(docket.items["text"], vocabulary)}
    vectors = encoder(list(docket.items["text"]))
    text_space = _text_space(vectors, settings.text_dim)
    own = _placed_alone(docket, seats, vocabulary, vectors, text_space, settings)
    x, signing = dict(own.graph.x), {relation: weights for (_, relation, _), weights in own.graph.edges.items()}

    signatures = evidence.signatures
    if not settings.unvoted_bills:
        signatures = signatures[signatures["bill"].isin(docket.items["measure"])]
    weights = {"cosponsors": cosponsorship(seats, signatures), "similar": bags["bill"] @ bags["bill"].T, **signing}
    # Batch norm needs two nodes of a kind.
    if topics is not None and len(topics.nodes) > 1:
        bags["topic"] = _bag(topics.nodes["text"], vocabulary)
        vectors = np.stack(topics.nodes["vector"])
        x["topic"] = _reduced(vectors, _text_space(vectors, settings.text_dim))
        together = (topics.pairs["count"], (topics.pairs["topic"], topics.pairs["other"]))
        weights["cooccurs"] = sparse.csr_array(together, shape=(len(vectors),) * 2)
        weights["uses"] = topic_uses(seats, topics).T
        weights["matches"] = bags["bill"] @ bags["topic"].T

    edges, thresholds = {}, {}
    for relation in [name for name in settings.relations if name in weights]:
        sender, receiver = _ENDS[relation]
        edges[sender, relation, receiver], thresholds[relation] = strong_edges(
            weights[relation], loops=sender != receiver
        )
        if sender != receiver:
            edges[receiver, relation, sender] = edges[sender, relation, receiver].T.tocsr()
    graph = Graph(x, edges)
    return FrozenGraph(graph, vocabulary, thresholds, bags, text_space), replace(own, graph=graph)


def place(frozen: FrozenGraph, docket: Docket, settings: Settings, encoder: Encoder) -> Placement:
    """Add a docket's members and bills to a frozen graph, changing nothing that is in it."""
    fitted, seats = frozen.graph, seats_of(docket)
    vectors = encoder(list(docket.items["text"]))
    own = _placed_alone(docket, seats, frozen.vocabulary, vectors, frozen.text_space, settings)
    added = own.graph.x
    x = fitted.x | {kind: np.concatenate([fitted.x[kind], rows]) for kind, rows in added.items()}

    # A known member hears what their fitted node hears. An unseen one hears nothing.
    ids, first_seat = np.unique(fitted.x["member"][:, 0], return_index=True)
    known = np.flatnonzero(added["member"][:, 0])
    copies = (np.ones(len(known)), (known, first_seat[np.searchsorted(ids, added["member"][known, 0])]))
    as_fitted = sparse.csr_array(copies, shape=(len(seats), len(fitted.x["member"])))

    bag = _bag(docket.items["text"], frozen.vocabulary)
    edges = {}
    for (sender, relation, receiver), matrix in fitted.edges.items():
        if receiver == "member":
            rows = as_fitted @ matrix
        elif receiver == "topic":
            rows = sparse.csr_array((0, matrix.shape[1]))
        elif sender == "member":
            from_fitted = sparse.csr_array((len(docket.items), matrix.shape[1]))
            rows = sparse.hstack([from_fitted, own.graph.edges[sender, relation, receiver]])
        else:
            rows = _strong(bag @ frozen.bags[sender].T, frozen.thresholds[relation])
        blocks = [_widened(block, len(x[sender])) for block in (matrix, rows)]
        edges[sender, relation, receiver] = sparse.vstack(blocks, format="csr", dtype=np.float32)
    return replace(own, graph=Graph(x, edges))


def strong_edges(weights: sparse.sparray, *, loops: bool) -> tuple[sparse.csr_array, float]:
    """The edges that reach the mean weight, and that mean. Without `loops` the diagonal is no edge."""
    matrix = sparse.csr_array(weights, dtype=np.float32)
    if not loops:
        matrix = matrix - sparse.diags_array(matrix.diagonal())
    threshold = float(matrix.data.mean(dtype=np.float64)) if matrix.nnz else 0.0
    return _strong(matrix, threshold), threshold


def _forms(docket: Docket) -> pd.Series:
    """The letters that start a bill's number, which tell a resolution from a bill."""
    return docket.items["measure"].str.replace(r"[^A-Za-z].*", "", regex=True)


def _placed_alone(
    docket: Docket,
    seats: pd.DataFrame,
    vocabulary: dict[str, list[str]],
    text: np.ndarray,
    text_space: dict[str, np.ndarray],
    settings: Settings,
) -> Placement:
    """A docket as a graph of its own: its nodes, and its bills' edges from their sponsors."""
    codes = [pd.Index(vocabulary[name], dtype="str").get_indexer(seats[name]) + 1 for name in ATTRIBUTES]
    members = np.stack([*codes, seats["in_majority"] + 1], axis=1)

    signs, leads = sponsorship(docket, seats)

    context, ties = text[:, :0], np.zeros((0, *signs.shape), dtype=np.float32)
    if settings.context:
        counts, ties = sponsor_context(docket, seats, signs, leads)
        forms = _forms(docket).to_numpy()[:, None] == np.array(vocabulary["form"], dtype=object)
        context = np.concatenate([counts, forms], axis=1, dtype=np.float32)
    x = {"member": members, "bill": np.concatenate([_reduced(text, text_space), context], axis=1)}
    edges = {
        ("member", "signs", "bill"): sparse.csr_array(signs.T),
        ("member", "leads", "bill"): sparse.csr_array(leads.T),
    }
    return Placement(Graph(x, edges), seats, text, context, ties, seat_numbers(seats, docket.ballots))


def _bag(texts: pd.Series, vocabulary: dict[str, list[str]]) -> sparse.csr_array:
    if not vocabulary["word"]:
        return sparse.csr_array((len(texts), 0), dtype=np.float32)
    counter = CountVectorizer(analyzer=_words_of, vocabulary=vocabulary["word"], binary=True, dtype=np.float32)
    return sparse.csr_array(counter.transform(texts))


def _text_space(vectors: np.ndarray, dimensions: int) -> dict[str, np.ndarray]:
    """The leading principal axes, or with no dimensions asked for, the encoder's own."""
    centre = vectors.mean(axis=0)
    if not dimensions:
        return {"centre": centre, "axes": np.eye(len(centre), dtype=np.float32)}
    _, spread, axes = np.linalg.svd(vectors - centre, full_matrices=False)
    # Batch norm would blow an axis with no spread up from rounding noise.
    axes[spread < 1e-4] = 0
    return {"centre": centre, "axes": np.ascontiguousarray(axes[:dimensions].T)}


def _reduced(vectors: np.ndarray, space: dict[str, np.ndarray]) -> np.ndarray:
    return (vectors - space["centre"]) @ space["axes"]


def _strong(weights: sparse.csr_array, threshold: float) -> sparse.csr_array:
    """The edges that reach the threshold. A tie stays, or a relation of equal weights would lose every edge."""
    weights = sparse.csr_array(weights, dtype=np.float32, copy=True)
    weights.data[weights.data < threshold] = 0
    weights.eliminate_zeros()
    return weights


def _widened(matrix: sparse.sparray, width: int) -> sparse.csr_array:
    matrix = matrix.tocsr()
    return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), shape=(matrix.shape[0], width))
