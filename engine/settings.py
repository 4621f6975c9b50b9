"""Every setting of the joint model, from the text encoder to the optimiser, and the model that reads stances."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from engine.errors import UserError

#: The encoder that needs no download.
HASHING = "hashing"

#: Mou et al.'s six relations, in their order, and the main sponsor's.
RELATIONS = ("cosponsors", "similar", "cooccurs", "signs", "uses", "matches", "leads")


@dataclass(frozen=True)
class Settings:
    """docs/model.md says what each one does, beside the paper's value."""

    encoder: str = "intfloat/e5-small-v2"
    max_tokens: int = 128
    k: int = 4
    min_topic_uses: int = 10
    max_topics: int = 500
    min_label_members: int = 3

    relations: tuple[str, ...] = RELATIONS
    unvoted_bills: bool = True
    context: bool = True
    text_dim: int = 32
    text_scale: float = 0.2
    message_gain: float = 0.5
    bill_gain: float = 0.02
    precedent_weight: float = 0.6
    prior_votes: float = 5.0
    words: bool = True
    member_dim: int = 64
    hidden_dim: int = 128
    output_dim: int = 64

    vote_weight: float = 1.0
    topic_weight: float = 1.0
    follow_weight: float = 0.1
    follow_scale: float = 0.125
    walk_length: int = 2
    negatives: int = 5

    input_dropout: float = 0.2
    dropout: float = 0.5
    id_dropout: float = 0.15
    recipe: str = "fast"
    learning_rate: float = 0.005
    weight_decay: float = 1.0
    max_epochs: int = 400
    patience: int = 30
    refit: bool = True
    map_epochs: int = 200

    forecast_joint: bool = True

    reader: str = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, int | float) and not isinstance(value, bool):
                least = 1 if isinstance(value, int) and name != "text_dim" else 0
                least = 4 if name in ("member_dim", "max_tokens") else least
                most = 0.99 if name.endswith(("dropout", "precedent_weight")) else math.inf
                if not (least <= value <= most and math.isfinite(value)):
                    raise UserError(f"{name} must be at least {least}{' and below 1' * (most < 1)}, not {value}.")
        if self.recipe not in RECIPES:
            raise UserError(f"The recipe is {' or '.join(RECIPES)}, not {self.recipe!r}.")
        if unknown := set(self.relations) - set(RELATIONS):
            raise UserError(f"There is no relation {unknown.pop()!r}. The relations are {', '.join(RELATIONS)}.")

    @property
    def stance_reader(self) -> str | None:
        """The model that checks stances. The encoder that needs no download goes with none."""
        return None if self.encoder == HASHING or self.reader.lower() in ("none", "") else self.reader

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Settings:
        return replace(cls(**stored), relations=tuple(stored["relations"]))

    def changed(self, changes: Mapping[str, object]) -> Settings:
        """With settings as the user types them. `preset` and `recipe` come first, and the rest refine them."""
        typed = {name: ",".join(v) if isinstance(v, tuple | list) else str(v) for name, v in changes.items()}
        preset = typed.pop("preset", "default")
        if preset not in PRESETS:
            raise UserError(f"The preset is {' or '.join(PRESETS)}, not {preset!r}.")
        values = {name: self._parse(name, text) for name, text in typed.items()}
        recipe = (PRESETS[preset] | values).get("recipe", self.recipe)
        implied = RECIPES.get(recipe, {}) if recipe != self.recipe else {}
        return replace(self, **implied | PRESETS[preset] | values)

    def _parse(self, name: str, text: str) -> Any:
        if name not in vars(self):
            raise UserError(f"There is no setting {name!r}. The model's are {', '.join(vars(self))}.")
        current = getattr(self, name)
        try:
            if isinstance(current, bool):
                return {"true": True, "false": False}[text.strip().lower()]
            if isinstance(current, tuple):
                return tuple(text.replace(",", " ").split())
            return type(current)(text.strip())
        except KeyError, ValueError:
            raise UserError(f"{name} takes a value such as {str(current).lower()}, not {text!r}.") from None


#: The settings that the text stage reads.
TEXT_SETTINGS = ("encoder", "max_tokens", "k", "min_topic_uses", "max_topics")

#: Those that the gaps stage reads.
GAP_SETTINGS = ("encoder", "max_tokens", "reader")

#: Votes in each step of the paper's recipe. The fast recipe takes them all.
PAPER_BATCH = 128

_OPTIMISER = ("learning_rate", "weight_decay", "max_epochs", "patience", "map_epochs")
RECIPES: dict[str, dict[str, Any]] = {
    "fast": {field.name: field.default for field in fields(Settings) if field.name in _OPTIMISER},
    "paper": dict(zip(_OPTIMISER, (1e-4, 0.0, 50, 2, 3), strict=True)),
}

PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        "encoder": "bert-base-uncased",
        "max_tokens": 512,
        "k": 50,
        "min_topic_uses": 51,
        "max_topics": 100_000,
        "min_label_members": 100,
        "relations": RELATIONS[:6],
        "unvoted_bills": False,
        "context": False,
        "text_dim": 0,
        "text_scale": 1.0,
        "message_gain": 1.0,
        "bill_gain": 1.0,
        "precedent_weight": 0.0,
        "prior_votes": 0.0,
        "words": False,
        "follow_scale": 1.0,
        "member_dim": 64,
        "hidden_dim": 128,
        "output_dim": 64,
        "vote_weight": 1.0,
        "topic_weight": 1.0,
        "follow_weight": 0.1,
        "refit": False,
        "recipe": "paper",
    },
}
