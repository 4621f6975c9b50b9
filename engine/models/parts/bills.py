"""Bill encoders. Each is built on the training docket, and its `inputs` have a row for each item of any docket."""

import numpy as np
import pandas as pd
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from torch import Tensor, nn

from engine.features.context import in_majority, sponsor_context
from engine.features.docket import Docket
from engine.features.encoder import Encoder
from engine.features.seats import seat_numbers, seats_of, sponsorship
from engine.features.word_vectors import DIMENSIONS, WordSpace, words_of
from engine.models.training import dropout

_MAX_TERMS = 4000
_WORD_DROPOUT = 0.25
_DROPOUT = 0.3


class BillEncoder(nn.Module):
    width: int

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        raise NotImplementedError


class Free(BillEncoder):
    """A vector of its own for each training bill, and nothing for any other."""

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__()
        self.width = 4
        self.vectors = nn.Embedding(len(docket.items), self.width)
        nn.init.normal_(self.vectors.weight, std=0.1)

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        return [np.arange(len(docket.items))]

    def forward(self, items: Tensor) -> Tensor:
        return self.vectors(items)


class Terms(BillEncoder):
    """The counts of a text's words, or of its pairs of words too, at unit length."""

    def __init__(self, docket: Docket, encoder: Encoder, *, idf: bool = False, pairs: bool = False) -> None:
        super().__init__()
        options = {"token_pattern": None, "ngram_range": (1, 1 + pairs), "max_features": _MAX_TERMS}
        self.counter = TfidfVectorizer(tokenizer=words_of, use_idf=idf, dtype=np.float32, **options)
        # One word that is always there, for a docket with no text.
        self.width = len(self.counter.fit([*docket.items["text"], "bill"]).vocabulary_)

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        return [self.counter.transform(docket.items["text"]).toarray()]

    def forward(self, counts: Tensor) -> Tensor:
        return dropout(counts, _DROPOUT, self.training)


class MeanOfWords(BillEncoder):
    """Kraft et al. (2016). A common word's vector is tuned, by an offset that starts at zero."""

    width = DIMENSIONS

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__()
        self.space = WordSpace.of(docket.items["text"], encoder)
        self.offsets = nn.Embedding(len(self.space.common) + 1, DIMENSIONS, padding_idx=0)
        nn.init.zeros_(self.offsets.weight)

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        return list(self.space.sequences(map(words_of, docket.items["text"])))

    def forward(self, vectors: Tensor, numbers: Tensor, filled: Tensor) -> Tensor:
        kept = dropout(filled[..., None].float(), _WORD_DROPOUT, self.training)
        return dropout(self.pool((vectors + self.offsets(numbers)) * kept, filled[..., None]), _DROPOUT, self.training)

    def pool(self, words: Tensor, filled: Tensor) -> Tensor:
        return (words * filled).sum(1) / filled.sum(1).clamp(min=1)


class Convolution(MeanOfWords):
    """Kornilova et al. (2018): filters over four words, each at its highest."""

    width = 64

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__(docket, encoder)
        self.filters = nn.Conv1d(DIMENSIONS, self.width, 4, padding=3)

    def pool(self, words: Tensor, filled: Tensor) -> Tensor:
        return (self.filters(words.mT).mT[:, 3:].relu() * filled).amax(1)


class Recurrent(MeanOfWords):
    """Yang et al. (2020), section 4.2: an LSTM, with each of its states at its highest."""

    width = 32

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__(docket, encoder)
        self.lstm = nn.LSTM(DIMENSIONS, Recurrent.width, batch_first=True)

    def pool(self, words: Tensor, filled: Tensor) -> Tensor:
        # A copy's weights lie apart, and cuDNN wants them in one block.
        self.lstm.flatten_parameters()
        return self.lstm(words)[0].masked_fill(~filled, -1).amax(1)


class Anchored(Recurrent):
    """The LSTM, beside counts of the bill's sponsors, and then its anchors: weights on the seats, which sum to zero.

    One anchor points from the chamber toward the bill's sponsors, and one toward the party that holds it.
    """

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__(docket, encoder)
        self.width += self.inputs(docket)[0].shape[1]

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        seats = seats_of(docket)
        signs, leads = sponsorship(docket, seats)
        sitting = docket.sitting()
        chamber, majority = np.zeros((2, *signs.shape), np.float32)
        cells = seat_numbers(seats, sitting), sitting["item"]
        chamber[cells], majority[cells] = 1, in_majority(sitting, docket.roster)

        def shares(weights: np.ndarray) -> np.ndarray:
            return weights / np.maximum(1e-6, weights.sum(axis=0))

        toward = [shares(shares(signs) + shares(leads)), shares(majority)]
        anchors = np.concatenate([(each - shares(chamber)) * each.any(axis=0) for each in toward]).T
        return [sponsor_context(docket, seats, signs, leads)[0] / 2, anchors, *super().inputs(docket)]

    def forward(self, counts: Tensor, anchors: Tensor, *words: Tensor) -> Tensor:
        return torch.cat([super().forward(*words), counts, anchors], dim=1)


class WithSponsors(BillEncoder):
    """Kornilova et al.'s metadata: a copy of the text's vector for each party, scaled by its share of the sponsors."""

    def __init__(self, docket: Docket, encoder: Encoder) -> None:
        super().__init__()
        self.text, self.parties = Convolution(docket, encoder), sorted(docket.roster["party"].unique())
        self.width = (self.text.width + 1) * (len(self.parties) + 1)

    def inputs(self, docket: Docket) -> list[np.ndarray]:
        signers = docket.sponsors.merge(docket.roster.drop_duplicates("member_id")[["member_id", "party"]])
        shares = pd.crosstab(signers["item"], signers["party"], normalize="index")
        shares = shares.reindex(index=docket.items.index, columns=self.parties).fillna(0).to_numpy(np.float32)
        return [shares, *self.text.inputs(docket)]

    def forward(self, shares: Tensor, *words: Tensor) -> Tensor:
        # Beside the text, a constant lets the shares speak for themselves.
        text = nn.functional.pad(self.text(*words) / 4, (1, 0), value=4)
        return (nn.functional.pad(shares, (1, 0), value=0.5)[:, :, None] * text[:, None]).flatten(1)
