"""The papers' experiments, as data: which rows each has, and under which protocols."""

from dataclasses import dataclass, field

from engine.errors import UserError
from engine.models import FORECAST, MODELS, Fit
from engine.settings import RELATIONS

#: Predicting who uses a hashtag, from one session to the next. The others predict votes.
HASHTAGS = "hashtags"
#: Every roll call of a session, with nothing from its own day or later.
ROLLING = "rolling"
PROTOCOLS = ("mou-random", "mou-time", "yang", ROLLING, HASHTAGS)
#: How the names of its subsets start: of one kind of question, and of one tenth of the range of chances.
KIND, CHANCES = "kind: ", "chance from "


@dataclass(frozen=True)
class Entry:
    """A row of a table."""

    name: str
    model: str | Fit
    changes: dict[str, object] = field(default_factory=dict)
    #: The share of members whose record is hidden.
    masked: float = 0.0
    #: A hashtag is a label only if this share of its posts that have a tone have the same one.
    polarity: float = 0.5
    #: Which of a fit's ways to predict is scored. Only `triplet` has more than one.
    reading: str = ""
    #: The row that it is compared with, on the same votes.
    against: str | None = None


@dataclass(frozen=True)
class Experiment:
    title: str
    protocols: tuple[str, ...]
    entries: tuple[Entry, ...]


_RATIOS = ("mean", "cos-words", "cos-lstm", "coo-cat-lstm", "cos-cat-lstm")
_TEXT: dict[str, object] = {"context": False}
_NAMED = {name: Entry(name, name) for name in MODELS} | {
    FORECAST: Entry(FORECAST, FORECAST, against="joint"),
    "joint": Entry("joint", "joint", against="vote"),
    "triplet-true": Entry("triplet-true", "triplet", reading="true"),
    "triplet-text": Entry("triplet-text", "triplet", _TEXT, against="lstm-gcn"),
    "triplet-text-true": Entry("triplet-text-true", "triplet", _TEXT, reading="true"),
    **{f"ratio-{name}": Entry(f"ratio-{name}", "triplet", _TEXT, reading=name) for name in _RATIOS},
}
_USAGE = {name: Entry(name, name) for name in ("never", "as-before", "feed-forward")}
_USAGE["joint"] = Entry("joint", "joint", against="feed-forward")

# Precedents make most of each probability from text and sponsors alone, and would hide what the graph does.
_NETWORK: dict[str, object] = {"precedent_weight": 0}


def _named(names: str) -> tuple[Entry, ...]:
    return tuple(_NAMED[name] for name in names.split())


def _without(part: str, **changes: object) -> Entry:
    return Entry(f"without {part}", "joint", _NETWORK | changes, against="network")


EXPERIMENTS = {
    "mou": Experiment(
        "Votes (Mou et al., Table 1)",
        ("mou-random", "mou-time"),
        _named("majority sponsor-party ideal-point-wf ideal-point-tfidf ideal-vector cnn cnn-meta lstm-gcn vote joint"),
    ),
    "yang": Experiment(
        "Three-way votes and their ratio (Yang et al., Tables 1 to 3)",
        ("yang",),
        _named("majority sponsor-party clinton gerrish lstm-deepwalk lstm-node2vec lstm-party lstm-gcn")
        + _named("triplet-text triplet-text-true triplet triplet-true")
        + _named(" ".join(f"ratio-{name}" for name in _RATIOS)),
    ),
    FORECAST: Experiment(
        "Forecasts, made the day before", ("mou-time", ROLLING), _named("sponsor-party joint forecast")
    ),
    "hashtags": Experiment("Hashtag use (Mou et al., section 4.2)", (HASHTAGS,), tuple(_USAGE.values())),
    "sentiment": Experiment(
        "Hashtags of one tone (Mou et al., Figure 4a)",
        ("mou-time",),
        tuple(
            Entry(f"{share}", "joint", _NETWORK, polarity=share, against=None if share == 0.5 else "0.5")
            for share in (0.5, 0.6, 0.7, 0.8, 0.9)
        ),
    ),
    "cold-start": Experiment(
        "Masked members (Mou et al., Figure 4b)",
        ("mou-time",),
        tuple(
            Entry(f"{model} {share:.0%}", model, masked=share)
            for model in ("joint", "lstm-gcn")
            for share in (0.0, 0.25, 0.5, 0.75)
        ),
    ),
    "ablation": Experiment(
        "Each relation and loss",
        ("mou-time",),
        (
            Entry("network", "joint", _NETWORK),
            *(_without(name, relations=[other for other in RELATIONS if other != name]) for name in RELATIONS),
            _without("any relation", relations=[]),
            _without("the hashtag loss", topic_weight=0),
            _without("the follow loss", follow_weight=0),
            # The context counts a bill's sponsors outright, and so may stand in for the relations.
            _without("context", context=False),
            _without("context or any relation", context=False, relations=[]),
        ),
    ),
}


def experiment_name(typed: str) -> str:
    if (name := typed.strip().lower()) not in EXPERIMENTS:
        raise UserError(f"There is no experiment {typed!r}. The experiments are {', '.join(EXPERIMENTS)}.")
    return name


def protocol_name(typed: str) -> str:
    if (name := typed.strip().lower()) not in PROTOCOLS:
        raise UserError(f"There is no protocol {typed!r}. The protocols are {', '.join(PROTOCOLS)}.")
    return name


def entries(protocol: str, models: list[str | Fit]) -> list[Entry]:
    """`all` stands for the rows of the protocol's table. A function of the user's goes by its own name."""
    known, chosen = _USAGE if protocol == HASHTAGS else _NAMED, {}
    for model in models:
        if not isinstance(model, str):
            name = getattr(model, "__name__", "own")
            if name in known or name in chosen:
                raise UserError(f"Two models are called {name}. Give yours another name.")
            if protocol == HASHTAGS:
                raise UserError("A model of your own predicts votes. Choose another protocol.")
            chosen[name] = Entry(name, model)
        elif (name := model.strip().lower()) == "all":
            table = next(each for each in EXPERIMENTS.values() if protocol in each.protocols)
            chosen |= {entry.name: entry for entry in table.entries}
        elif name == FORECAST and protocol == "yang":
            raise UserError(
                "The forecast predicts yeas and nays, and yang scores a third vote. Choose another protocol."
            )
        elif name in known:
            chosen[name] = known[name]
        else:
            raise UserError(f"There is no model {model!r}. The models are {', '.join(known)}.")
    if not chosen:
        raise UserError("Name at least one model.")
    return list(chosen.values())
