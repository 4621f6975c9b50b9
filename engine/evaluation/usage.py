"""Models of who uses a hashtag. Each predicts a docket whose items are hashtags, where a yea stands for a use."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from engine.evaluation.splits import draw
from engine.features.docket import NAY, YEA, Docket, Evidence
from engine.features.encoder import Encoder
from engine.features.seats import seat_numbers, seats_of, topic_uses
from engine.features.topics import Topics
from engine.models.joint import fit_joint
from engine.models.parts.fitting import SCHEDULE, Pairing, Sheet, most_epochs, on_device
from engine.models.parts.heads import Perceptron
from engine.models.parts.members import Attributes
from engine.models.training import dropout, seeded
from engine.settings import Settings


@dataclass(frozen=True)
class Usage:
    topics: Topics
    #: The chance that each of a docket's seats uses each topic.
    chances: Callable[[Docket], np.ndarray]

    def predict(self, docket: Docket) -> np.ndarray:
        topic = pd.Index(self.topics.nodes["topic"]).get_indexer(docket.items["measure"])
        return self.chances(docket)[seat_numbers(seats_of(docket), docket.ballots), topic[docket.ballots["item"]]]


def fit_usage(name: object, evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Usage:
    """`never` says that nobody does, and `as-before` that members use just what they used in the session before."""
    topics = evidence.topics
    assert topics is not None
    if name == "feed-forward":
        return Usage(topics, _feed_forward(evidence, topics, settings, seed))
    if name == "joint":
        model = fit_joint(evidence, settings, encoder, seed)
        return Usage(topics, lambda docket: model.uptake(model.embed(docket.without_bills()).to_numpy()))
    return Usage(topics, lambda docket: (topic_uses(seats_of(docket), topics).toarray() > 0) * (name == "as-before"))


class _Fixed(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def forward(self, vectors: Tensor) -> Tensor:
        return dropout(vectors, 0.5, self.training)


def _feed_forward(evidence: Evidence, topics: Topics, settings: Settings, seed: int) -> Callable[[Docket], np.ndarray]:
    """Two layers on a member's id, party and state and a hashtag's text. A fifth of the hashtags say when to stop."""
    seats, labelled = seats_of(evidence.training.docket), topics.nodes["labelled"].to_numpy(bool, copy=True)
    seats = seats[seats["member_id"].isin(topics.authors["member_id"])].reset_index(drop=True)
    text = np.stack(topics.nodes["vector"])
    text = text - text[labelled].mean(axis=0)
    vectors, used = on_device(
        text / max(1e-6, 4 * text[labelled].std()), np.where(topic_uses(seats, topics).toarray() > 0, YEA, NAY)
    )
    validates = (draw(topics.nodes["topic"].where(labelled, ""), seed=seed, session="topics") >= 0.8).to_numpy()

    def fit(training: np.ndarray, validation: np.ndarray, epochs: int) -> Pairing:
        with seeded(seed):
            pairing = Pairing(_Fixed(text.shape[1]), Attributes(evidence, seed), Perceptron)
            members = pairing.members.inputs(seats)
            first, second = (Sheet(members, [vectors[among]], used[:, among]) for among in (training, validation))
            return pairing.fit(first, second if validation.any() else None, SCHEDULE, epochs)

    validates = validates & labelled & (labelled & ~validates).any()
    pairing = fit(labelled & ~validates, validates, most_epochs(settings))
    pairing = fit(labelled, np.zeros_like(labelled), pairing.epochs) if settings.refit else pairing

    @torch.no_grad()
    def chances(docket: Docket) -> np.ndarray:
        return pairing.head(pairing.member_vectors(docket), vectors)[0].sigmoid().cpu().numpy()

    return chances
