"""The network of Mou et al. (2021): node features, batch norm, two graph layers, and a head for each task."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engine.features.context import TIES
from engine.features.graph import ATTRIBUTES, EdgeType, FrozenGraph, Graph
from engine.models.rgcn import Adjacency, WeightedRGCNConv
from engine.models.training import dropout
from engine.settings import Settings


@dataclass(frozen=True)
class GraphTensors:
    x: dict[str, Tensor]
    edges: dict[EdgeType, Adjacency]

    @classmethod
    def of(cls, graph: Graph, device: torch.device) -> GraphTensors:
        x = {kind: torch.tensor(features, device=device) for kind, features in graph.x.items()}
        return cls(x, {edge: Adjacency.of(weights, device) for edge, weights in graph.edges.items()})


class PairHead(nn.Module):
    """A linear layer on `[m * l, m - l]` (section 3.3), for every pair at once, without building the pairs."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * channels, 1)

    def forward(self, members: Tensor, others: Tensor) -> Tensor:
        product, difference = self.linear.weight[0].chunk(2)
        offsets = (members @ difference)[:, None] - (others @ difference - self.linear.bias)
        return torch.addmm(offsets, members * product, others.T)


class Network(nn.Module):
    bill_scale: Tensor

    def __init__(self, frozen: FrozenGraph, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        quarter = settings.member_dim // 4
        # Id, party and state, and then as context the chamber and whether the party is its largest.
        widths = [settings.member_dim - 2 * quarter, quarter, quarter] + [8, 8] * settings.context
        sizes = [len(frozen.vocabulary[name]) + 1 for name in ATTRIBUTES] + [3]
        self.attributes = nn.ModuleList(map(nn.Embedding, sizes, widths, strict=False))
        for weight in self.attributes.parameters():
            nn.init.normal_(weight, std=0.1)

        channels = {kind: x.shape[1] for kind, x in frozen.graph.x.items()} | {"member": sum(widths)}
        edges = list(frozen.graph.edges)
        # Every step sees every node, so the last step's statistics are the whole graph's.
        self.norm = nn.ModuleDict({kind: nn.BatchNorm1d(n, momentum=1.0) for kind, n in channels.items()})
        self.register_buffer("bill_scale", _bill_scale(frozen, settings))
        self.conv1 = WeightedRGCNConv(channels, settings.hidden_dim, edges)
        self.conv2 = WeightedRGCNConv(dict.fromkeys(channels, settings.hidden_dim), settings.output_dim, edges)
        self.vote_head = PairHead(settings.output_dim)
        self.topic_head = PairHead(settings.output_dim)
        self.tie_weights = nn.Linear(settings.output_dim, TIES)
        nn.init.zeros_(self.tie_weights.weight)

    def forward(self, graph: GraphTensors) -> dict[str, Tensor]:
        """An embedding for every node."""
        codes, hears = self._with_strangers(graph.x["member"])
        members = torch.cat([embed(codes[:, column]) for column, embed in enumerate(self.attributes)], dim=1)
        x = {kind: self.norm[kind](features) for kind, features in (graph.x | {"member": members}).items()}
        x["bill"] = x["bill"] * self.bill_scale
        gains = {edge: self._gain(edge) * (hears if edge[2] == "member" else 1.0) for edge in graph.edges}

        x = {kind: dropout(features, self.settings.input_dropout, self.training) for kind, features in x.items()}
        x = self.conv1(x, graph.edges, gains)
        x = {kind: dropout(hidden.relu(), self.settings.dropout, self.training) for kind, hidden in x.items()}
        return self.conv2(x, graph.edges, gains)

    def votes(self, members: Tensor, bills: Tensor, ties: Tensor) -> Tensor:
        """The log odds of a yea, members by bills. Each bill decides how much each tie to it counts."""
        logits = self.vote_head(members, bills)
        # One tie at a time stays in the processor's cache, where all at once would not.
        for tie, weights in zip(ties, self.tie_weights(bills).T.contiguous(), strict=False):
            logits = torch.addcmul(logits, tie, weights)
        return logits

    def _gain(self, edge: EdgeType) -> float:
        """At full strength, a bill's sponsors and hashtags are a fingerprint by which its votes get memorised."""
        sender, _, receiver = edge
        return self.settings.bill_gain if receiver == "bill" != sender else self.settings.message_gain

    def _with_strangers(self, codes: Tensor) -> tuple[Tensor, Tensor | float]:
        """Blank some members' ids, and cut half of those off from every message, as an unseen member will be."""
        if not self.training:
            return codes, 1.0
        draw, share = torch.rand(len(codes), 1, device=codes.device), self.settings.id_dropout
        return torch.cat([codes[:, :1] * (draw >= share), codes[:, 1:]], dim=1), (draw >= share / 2).float()


def _bill_scale(frozen: FrozenGraph, settings: Settings) -> Tensor:
    """Batch norm makes every feature as loud as any other. This quietens minor axes of text and rare flags again.

    A flag that never varied in training gets no voice, where batch norm would magnify it 300 times.
    """
    spread = torch.tensor(frozen.graph.x["bill"].std(axis=0))
    text, flags = spread.tensor_split([frozen.text_space["axes"].shape[1]])
    text = text / text.mean().clamp(min=1e-6) if settings.text_dim else (text > 0).float()
    return torch.cat([settings.text_scale * text, (flags / 0.25).clamp(max=1)])
