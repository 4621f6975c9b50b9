"""A second reading of a passage, by a transformer that was trained to say whether one text follows from another."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from engine.errors import UserError
from engine.features.encoder import load_transformer

_BATCH = 16


class Entailment:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, passages: Sequence[str], claims: Sequence[str]) -> np.ndarray:
        """The chance that each claim follows from its passage."""
        chances = np.zeros(len(passages))
        if not len(passages):
            return chances
        import torch

        tokenizer, model = self._transformer
        labels = {label.lower(): position for position, label in model.config.id2label.items()}
        if "entailment" not in labels:
            raise UserError(f"The reader {self.name!r} has no label 'entailment'. Choose a model trained for that.")
        order, logits = np.argsort([len(text) for text in passages], kind="stable"), []
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            pairs = [[texts[row] for row in batch] for texts in (passages, claims)]
            inputs = tokenizer(*pairs, padding=True, truncation=True, max_length=192, return_tensors="pt")
            with torch.inference_mode():
                logits.append(model(**inputs.to(model.device)).logits)
        chances[order] = torch.cat(logits).float().softmax(-1)[:, labels["entailment"]].cpu().numpy()
        return chances

    @cached_property
    def _transformer(self) -> tuple[Any, Any]:
        return load_transformer(self.name, "AutoModelForSequenceClassification")
