"""Where each bench will stand: a mixture, within each part of which the benches fall into their bands independently."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from engine.features.forecast.words import TERMS, count_terms, rarity, weighted
from engine.models.forecast.scenarios import BANDS, CENTRES, band_of, others
from engine.models.training import Schedule, dropout, train

_NETWORKS, _PARTS, _HIDDEN = 3, 3, 64
_LABELS, _WORDS, _WORD_DIM, _LEAST_USES = 1024, 6000, 16, 8
_BATCH = 256
#: Steps, and the most passes over a small record: of a first fit, and of one that goes on from the last.
_STEPS, _PASSES = {True: 450, False: 80}, {True: 10, False: 3}
_HALF_LIFE_DAYS, _THIS_SESSION = 2900, 4
_MAY_LACK = ("earlier", "elsewhere", "posts", "joint")
#: Before any training, a bench backs its own side's bills, and votes as it has before.
_PRIOR = {"author.side": 0.7, "question.side": 1.0, "earlier.final": 1.0}


@dataclass(frozen=True)
class Inputs:
    """Questions by benches, with features last."""

    x: Tensor
    sizes: Tensor
    labels: Tensor
    #: Each question's terms, weighted.
    words: sparse.csr_array

    def __getitem__(self, rows: np.ndarray) -> Inputs:
        return Inputs(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True)
class Stands:
    #: Questions by parts.
    parts: Tensor
    #: Questions by benches by parts by bands.
    bands: Tensor
    #: The log odds that each question carries, judged directly.
    carries: Tensor

    def shares(self) -> Tensor:
        return ((self.bands @ CENTRES) * self.parts[:, None]).sum(dim=2)


class Positions(nn.Module):
    """Several networks, whose mixtures are pooled."""

    centre: Tensor
    spread: Tensor
    rarity: Tensor
    vocabulary: Tensor

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names
        self.networks = nn.ModuleList(_Network(names) for _ in range(_NETWORKS))
        self.register_buffer("centre", torch.zeros(len(names)))
        self.register_buffer("spread", torch.ones(len(names)))
        self.register_buffer("rarity", torch.zeros(TERMS, dtype=torch.float64))
        self.register_buffer("vocabulary", torch.arange(_WORDS))

    def inputs(self, benches: pd.DataFrame) -> Inputs:
        """From the rows of a sheet's `benches`."""
        asked = benches[benches["place"] == 0].fillna({"subject": ""})
        x = (spread_out(benches, self.names) - self.centre) / self.spread
        labels = [asked[column] for column in ("chamber", "kind", "subject", "form", "wording")]
        labels.append(asked["chamber"] + asked["kind"] + asked["subject"])
        shared = torch.tensor(np.stack([_hashed(each, n) for n, each in enumerate(labels)], axis=1))
        bench = spread_out(pd.DataFrame({"place": benches["place"], "code": _hashed(benches["bench"], -1)}), ["code"])
        words = weighted(count_terms(asked["text"]), self.rarity.numpy())[:, self.vocabulary.numpy()]
        return Inputs(
            x.clamp(-5, 5),
            spread_out(benches, ["size"])[..., 0],
            torch.cat([shared[:, None].expand(-1, x.shape[1], -1), bench.long()], dim=2),
            sparse.csr_array(words, dtype=np.float32),
        )

    @torch.no_grad()
    def forward(self, inputs: Inputs) -> Stands:
        parts, bands, carries = zip(*(network(inputs) for network in self.networks), strict=True)
        return Stands(torch.cat(parts, 1).exp() / _NETWORKS, torch.cat(bands, 2).exp(), torch.stack(carries).mean(0))

    def without(self, inputs: Inputs, reasons: set[str]) -> Inputs:
        """With the features of these reasons at their usual values or, for evidence that may be lacking, with none."""
        groups = np.array([name.partition(".")[0] for name in self.names])
        blank = -self.centre / self.spread * torch.tensor(np.isin(groups, _MAY_LACK))
        x = torch.where(torch.tensor(np.isin(groups, list(reasons))), blank.clamp(-5, 5), inputs.x)
        return replace(inputs, x=x, words=inputs.words * np.float32("similar" not in reasons))

    def learn(self, benches: pd.DataFrame, day: pd.Timestamp, session: str, *, anew: bool) -> None:
        """From roll calls before `day`. Scales and vocabulary are set by a first fit, and kept by those that go on."""
        asked = benches[benches["place"] == 0]
        if anew:
            self._measure(benches[benches["size"] > 0], asked["text"])
        inputs, shares = self.inputs(benches), spread_out(benches, ["share"], blank=np.nan)[..., 0]
        carried = torch.tensor(asked["carried"].to_numpy(np.float32))
        recency = 0.5 ** ((day - asked["date"]).dt.days / _HALF_LIFE_DAYS)
        recency *= np.where(asked["session"] == session, _THIS_SESSION, 1)
        weights = torch.tensor(recency.to_numpy()) * inputs.sizes.sum(dim=1).sqrt()
        steps = min(_STEPS[anew], 15 + _PASSES[anew] * len(asked) // _BATCH)
        for network in self.networks:

            def losses(network: nn.Module = network) -> Iterator[Tensor]:
                for rows in torch.multinomial(weights, steps * _BATCH, replacement=True).split(_BATCH):
                    yield _loss(network(inputs[rows.numpy()]), shares[rows], carried[rows])

            train(network, losses, None, Schedule(5e-3 if anew else 2e-3, 0.5), 1)

    def _measure(self, benches: pd.DataFrame, texts: pd.Series) -> None:
        x = torch.tensor(benches[self.names].to_numpy(np.float32))
        spread = x.std(dim=0, correction=0)
        self.centre, self.spread = x.mean(dim=0), torch.where(spread > 0, spread + 0.1, 1)
        terms = count_terms(texts)
        uses = terms.sum(axis=0)
        self.rarity = torch.tensor(rarity(terms) * (uses >= _LEAST_USES))
        self.vocabulary = torch.tensor(np.argsort(-uses, kind="stable")[:_WORDS])
        # What has never varied has taught nothing, and must do nothing until it has.
        for name, weight in self.named_parameters():
            if name.endswith("features.weight"):
                weight.data *= (spread > 0).repeat(2)


class _Network(nn.Module):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.labels = nn.Parameter(torch.zeros(_LABELS, _HIDDEN))
        self.words = nn.Parameter(0.01 * torch.randn(_WORDS, _WORD_DIM))
        self.text, self.features = nn.Linear(_WORD_DIM, _HIDDEN), nn.Linear(2 * len(names), _HIDDEN)
        self.gate, self.mixed = nn.Linear(_HIDDEN, 2 * _HIDDEN), nn.Linear(_HIDDEN, _HIDDEN)
        self.bands, self.whole = nn.Linear(_HIDDEN, _PARTS * BANDS), nn.Linear(_HIDDEN, _PARTS + 1)
        self.lean = nn.Parameter(torch.tensor([_PRIOR.get(name, 0.0) for name in names]))
        with torch.no_grad():
            self.bands.weight *= 0.1
            self.bands.bias.add_((2 * (2 * CENTRES - 1) ** 8 + CENTRES).repeat(_PARTS))

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The logarithms of a `Stands`' chances."""
        x, words = inputs.x, inputs.words
        weights = dropout(torch.from_numpy(words.data), 0.5, self.training)
        starts, terms = torch.from_numpy(words.indptr[:-1]).long(), torch.from_numpy(words.indices).long()
        text = self.text(
            0.3 * functional.embedding_bag(terms, self.words, starts, mode="sum", per_sample_weights=weights)
        )
        labels = functional.embedding_bag(inputs.labels.flatten(0, 1), self.labels, mode="sum").view(*x.shape[:2], -1)
        both = dropout(torch.cat([x, others(inputs.sizes) @ x], dim=2), 0.1, self.training)
        hidden = dropout(functional.silu(self.features(both) + labels + text[:, None]), 0.1, self.training)
        value, gate = self.gate(hidden).chunk(2, dim=2)
        hidden = hidden + self.mixed(dropout(value * functional.silu(gate), 0.1, self.training))

        bands = self.bands(hidden).unflatten(2, (_PARTS, BANDS)) + (x @ self.lean)[..., None, None] * (CENTRES - 0.5)
        whole = self.whole((functional.normalize(inputs.sizes, p=1)[..., None] * hidden).sum(dim=1))
        return whole[:, 1:].log_softmax(dim=1), bands.log_softmax(dim=3), whole[:, 0]


def _loss(logarithms: tuple[Tensor, Tensor, Tensor], shares: Tensor, carried: Tensor) -> Tensor:
    """The likelihood of the bands knows nothing of their order, so the mean share is scored as well."""
    (parts, bands, carries), voted, shares = logarithms, ~shares.isnan(), shares.nan_to_num()
    chosen = bands.gather(3, band_of(shares)[..., None, None].expand(-1, -1, _PARTS, 1))[..., 0]
    likelihood = ((chosen * voted[..., None]).sum(dim=1) + parts).logsumexp(dim=1).sum() / voted.sum()
    mean = Stands(parts.exp(), bands.exp(), carries).shares()
    scored = functional.binary_cross_entropy(mean[voted], shares[voted])
    return 3 * scored - likelihood + functional.binary_cross_entropy_with_logits(carries, carried)


def spread_out(benches: pd.DataFrame, columns: list[str], blank: float = 0.0) -> Tensor:
    """Columns of a table of benches as questions by benches, the sessions that have fewer benches being padded."""
    place = benches["place"].to_numpy()
    question = np.cumsum(place == 0) - 1
    grid = np.full((question[-1] + 1, place.max() + 1, len(columns)), blank, np.float32)
    grid[question, place] = benches[columns].to_numpy(np.float32)
    return torch.from_numpy(grid)


def _hashed(labels: pd.Series, salt: int) -> np.ndarray:
    codes, distinct = pd.factorize(labels)
    return np.array([zlib.crc32(f"{salt} {label}".encode()) % _LABELS for label in distinct])[codes]
