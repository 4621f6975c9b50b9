"""Mou et al.'s joint model of votes and statements, and `vote`: the same network with nothing from statements."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, repeat

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from engine.features.docket import Docket, Evidence, Record
from engine.features.encoder import Encoder
from engine.features.graph import FrozenGraph, Placement, freeze, place
from engine.features.seats import SEAT, by_seat, topic_uses
from engine.models.colleagues import Colleagues, fit_colleagues
from engine.models.losses import FollowProximity, Labels
from engine.models.network import GraphTensors, Network
from engine.models.precedent import Precedents, fit_precedents
from engine.models.training import Schedule, best_device, mixed_precision, seeded, train
from engine.settings import PAPER_BATCH, Settings


@dataclass(frozen=True)
class Joint:
    """A fitted model."""

    settings: Settings
    encoder: Encoder
    frozen: FrozenGraph
    network: Network
    epochs: int
    precedents: Precedents | None = None
    colleagues: Colleagues | None = None

    def predict(self, docket: Docket) -> np.ndarray:
        placement = place(self.frozen, docket, self.settings, self.encoder)
        return self.chances(placement)[placement.ballot_seats, docket.ballots["item"]]

    def predict_by_party(self, docket: Docket) -> np.ndarray:
        """As `predict`, but each member gets the mean chance of their party in their chamber."""
        placement = place(self.frozen, docket, self.settings, self.encoder)
        p_yea = self.chances(placement)
        benches = [placement.seats["chamber"], placement.seats["party"]]
        # The roster alone, so that it does not matter who voted.
        shared = pd.DataFrame(p_yea).where(placement.seats["on_roster"], axis=0).groupby(benches).transform("mean")
        return np.where(shared.isna(), p_yea, shared)[placement.ballot_seats, docket.ballots["item"]]

    def embed(self, docket: Docket) -> pd.DataFrame:
        """A vector for each of a docket's seats, indexed by member, chamber and party."""
        placement = place(self.frozen, docket, self.settings, self.encoder)
        members, _ = self._scored(placement)
        return pd.DataFrame(members.cpu().numpy(), index=pd.MultiIndex.from_frame(placement.seats[SEAT]))

    @torch.no_grad()
    def uptake(self, members: np.ndarray) -> np.ndarray:
        """The chance that members with these vectors use each topic, members by topics."""
        if "topic" not in self.frozen.graph.x:
            return np.empty((len(members), 0), np.float32)
        topics = self.network(GraphTensors.of(self.frozen.graph, self._device))["topic"]
        return self.network.topic_head(torch.tensor(members, device=self._device), topics).sigmoid().cpu().numpy()

    def chances(self, placement: Placement) -> np.ndarray:
        """Of a yea, seats by items."""
        members, logits = self._scored(placement)
        p_yea = logits.sigmoid().cpu().numpy()
        if self.precedents is not None:
            share = self.settings.precedent_weight
            p_yea = (1 - share) * p_yea + share * self.precedents.predict(placement, members.cpu().numpy())
        return p_yea

    def _scored(self, placement: Placement) -> tuple[Tensor, Tensor]:
        return _Scorer(placement, self._device)(self.network, self.colleagues)

    @property
    def _device(self) -> torch.device:
        return next(self.network.parameters()).device


def fit_joint(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Joint:
    """The validation bills say how long to train. With `refit`, a second fit of that length learns from them too."""
    if evidence.validation is None:
        return _fit(evidence, settings, encoder, seed, settings.map_epochs)
    model = _fit(evidence, settings, encoder, seed, settings.max_epochs)
    return _fit(evidence.pooled(), settings, encoder, seed, model.epochs) if settings.refit else model


def fit_vote(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int) -> Joint:
    return fit_joint(replace(evidence, topics=None, follows=evidence.follows.head(0)), settings, encoder, seed)


def _fit(evidence: Evidence, settings: Settings, encoder: Encoder, seed: int, epochs: int) -> Joint:
    device = best_device()
    frozen, placement = freeze(evidence, settings, encoder)
    validate = None
    if evidence.validation is not None:
        held_out = place(frozen, evidence.validation.docket, settings, encoder)
        scorer, (labels, items) = _Scorer(held_out, device), _vote_labels(evidence.validation, held_out, device)

        def validate(network: Network) -> float:
            return labels.loss(scorer(network)[1][:, items]).item()

    schedule = Schedule(settings.learning_rate, settings.weight_decay, settings.patience)
    # An epoch of the fast recipe is one step, which costs about as much as a validation.
    schedule = replace(schedule, interval=5, overfitted=1.01) if settings.recipe == "fast" else schedule
    with seeded(seed):
        network = Network(frozen, settings).to(device)
        objective = _Objective(network, evidence, placement, device)
        epochs = train(network, objective.epoch, validate, schedule, epochs, extra=objective.free)
    # With a refit to come, only the number of epochs is kept.
    if evidence.validation is not None and settings.refit:
        return Joint(settings, encoder, frozen, network, epochs)
    colleagues, precedents = None, None
    if settings.prior_votes:
        authors = evidence.topics.authors if evidence.topics and settings.words else None
        colleagues = fit_colleagues(evidence.training.docket, authors)
    if settings.precedent_weight:
        members, _ = objective.scorer(network, colleagues)
        precedents = fit_precedents(evidence.training, placement, members.cpu().numpy())
    return Joint(settings, encoder, frozen, network, epochs, precedents, colleagues)


class _Scorer:
    """A placed docket on the device."""

    def __init__(self, placement: Placement, device: torch.device) -> None:
        self.graph, self.seats = GraphTensors.of(placement.graph, device), placement.seats
        self.ties = torch.tensor(placement.ties, device=device)

    @torch.no_grad()
    def __call__(self, network: Network, colleagues: Colleagues | None = None) -> tuple[Tensor, Tensor]:
        """Its seats' embeddings, and the log odds of a yea, seats by items."""
        nodes, (_, seats, items) = network(self.graph), self.ties.shape
        members, bills = nodes["member"][len(nodes["member"]) - seats :], nodes["bill"][len(nodes["bill"]) - items :]
        if colleagues is not None:
            placed = colleagues.place(self.seats, members.cpu().numpy(), network.settings.prior_votes)
            members = members.new_tensor(placed)
        return members, network.votes(members, bills, self.ties)


class _Objective:
    """The weighted sum of the three losses."""

    def __init__(self, network: Network, evidence: Evidence, placement: Placement, device: torch.device) -> None:
        self.network, self.settings = network, network.settings
        self.scorer = _Scorer(placement, device)
        self.votes, self.items = _vote_labels(evidence.training, placement, device)
        self.ties = self.scorer.ties[:, :, self.items].contiguous()
        # Where a bill has several roll calls, each gets a free vector beside the bill's.
        several = len(self.items) > len(self.items.unique())
        self.free = [nn.Parameter(torch.zeros(len(self.items), self.settings.output_dim, device=device))] * several
        self.topics = _topic_labels(evidence, placement, self.settings, device)
        self.proximity = _follow_proximity(evidence.follows, placement.seats, self.settings, device)

    def epoch(self) -> Iterator[Tensor]:
        if self.settings.recipe == "fast":
            yield self._loss(self.votes, self.topics)
            return
        topics = self.topics
        endless = chain.from_iterable(topics.shuffled(PAPER_BATCH) for _ in repeat(0)) if topics else repeat(None)
        yield from map(self._loss, self.votes.shuffled(PAPER_BATCH), endless, strict=False)

    def _loss(self, votes: Labels, topics: Labels | None) -> Tensor:
        network, settings = self.network, self.settings
        with mixed_precision(self.ties.device):
            nodes = {kind: vectors.float() for kind, vectors in network(self.scorer.graph).items()}
        rollcalls = sum(self.free, start=nodes["bill"].index_select(0, self.items))
        ties = self.ties[:, votes.rows][:, :, votes.columns]
        loss = settings.vote_weight * votes.loss(
            network.votes(nodes["member"][votes.rows], rollcalls[votes.columns], ties)
        )
        if topics is not None:
            logits = network.topic_head(nodes["member"][topics.rows], nodes["topic"][topics.columns])
            loss = loss + settings.topic_weight * topics.loss(logits)
        if self.proximity is not None:
            loss = loss + settings.follow_weight * self.proximity(nodes["member"] * settings.follow_scale)
        return loss


def _vote_labels(record: Record, placement: Placement, device: torch.device) -> tuple[Labels, Tensor]:
    """Votes as a grid of seats by roll calls, and each roll call's item."""
    rollcalls = record.docket.ballots.groupby(["item", "roll"])
    cells = placement.ballot_seats, rollcalls.ngroup().to_numpy()
    yea, cast = np.zeros((2, len(placement.seats), rollcalls.ngroups), dtype=bool)
    yea[cells], cast[cells] = record.yea, True
    return Labels.of(yea, cast, device), torch.tensor(rollcalls["item"].first().to_numpy(), device=device)


def _topic_labels(evidence: Evidence, placement: Placement, settings: Settings, device: torch.device) -> Labels | None:
    """Whether each member used each popular topic. A member with no statements has no labels."""
    if evidence.topics is None or "topic" not in placement.graph.x or not settings.topic_weight:
        return None
    seats = placement.seats
    used = topic_uses(seats, evidence.topics).toarray() > 0
    spoke = seats["member_id"].isin(evidence.topics.authors["member_id"]).to_numpy()
    known = np.outer(
        spoke, (used.sum(axis=0) >= settings.min_label_members) & evidence.topics.nodes.get("labelled", True)
    )
    return Labels.of(used, known, device) if known.any() else None


def _follow_proximity(
    follows: pd.DataFrame, seats: pd.DataFrame, settings: Settings, device: torch.device
) -> FollowProximity | None:
    followed = follows[follows["follower_id"] != follows["followed_id"]].merge(
        seats[["member_id"]].reset_index(names="seat"), left_on="followed_id", right_on="member_id"
    )
    matrix = by_seat(seats, followed["follower_id"], followed["seat"].to_numpy(), len(seats))
    if not (matrix.nnz and settings.follow_weight):
        return None
    return FollowProximity(matrix, walk_length=settings.walk_length, negatives=settings.negatives, device=device)
