"""What bears on each bench's position. A feature's name starts with the reason that it belongs to."""

import numpy as np
import pandas as pd

from engine.features.forecast.block import Block
from engine.features.forecast.habits import HABITS
from engine.features.forecast.precedents import Precedents


def bench_features(
    block: Block, precedents: Precedents, habits: np.ndarray, said: np.ndarray, joint: np.ndarray
) -> dict[str, np.ndarray]:
    """Each as questions by benches. `said` is as `posts.by_seat` gives it, and `joint` has log odds by seat."""
    shares = block.ledger.shares[block.rows]
    found = _standing(block) | _sponsors(block, habits) | _elsewhere(block)
    for name, weights in precedents.of_the_kind.items():
        reason = "author" if name.startswith("author") else "similar" if name.startswith("text") else "question"
        found |= _summed_up(f"{reason}.{name}", weights, shares, prior=0.01 if reason == "similar" else 0.2)
    for name, weights in precedents.on_the_bill.items():
        found |= _summed_up(f"earlier.{name}", weights, shares, prior=0.01)
    found |= _agreement(block, precedents)
    for name, values in zip(("spoke", "for", "against"), said, strict=True):
        found[f"posts.{name}"] = np.log1p(100 * block.by_bench(values > 0) / np.maximum(block.sizes, 1))
    found["joint.odds"] = block.by_bench(joint * block.sitting) / np.maximum(block.sizes, 1) / 3
    shape = block.sizes.shape
    return {name: np.broadcast_to(values.reshape(shape[0], -1), shape) for name, values in found.items()}


def _summed_up(name: str, weights: np.ndarray, shares: np.ndarray, prior: float) -> dict[str, np.ndarray]:
    """The benches' mean lean on some precedents, how divided they were, and how many precedents there are."""
    voted, share = ~np.isnan(shares), np.nan_to_num(shares)
    total = weights @ voted
    return {
        name: weights @ ((2 * share - 1) * voted) / (total + prior),
        f"{name}_split": weights @ np.sqrt(4 * share * (1 - share)) / (total + prior),
        f"{name}_weight": np.log1p(total / prior) / 3,
    }


def _standing(block: Block) -> dict[str, np.ndarray]:
    questions, seats = block.questions, block.sizes.sum(axis=1, keepdims=True)
    began = block.age.max(axis=1, initial=0, where=block.this_session)
    waited = (questions["date"] - questions["introduced"]).dt.days.clip(lower=0).to_numpy(float)
    return {
        "control.majority": block.majority[:, None] == np.arange(block.sizes.shape[1]),
        "control.seats": block.sizes / seats,
        "control.executive": block.executive,
        "control.year": began / 365,
        "control.settled": np.log1p(block.this_session.sum(axis=1)) / 3,
        "question.waited": np.nan_to_num(np.log1p(waited) / 3),
        "question.undated": np.isnan(waited),
        "question.length": np.log1p(questions["text"].str.len().to_numpy(float)) / 3,
        "question.cites": np.minimum(questions["cites"].map(len).to_numpy(float), 3),
    }


def _sponsors(block: Block, habits: np.ndarray) -> dict[str, np.ndarray]:
    benches, items = np.arange(block.sizes.shape[1]), np.arange(len(block.questions))
    here = block.signed[:, block.columns]
    found: dict[str, np.ndarray] = {}
    for role in ("author", "sponsor"):
        person, bench = block.person(role), block.bench_of(role)[:, None]
        side = np.where(bench == benches, 1, -1) * (bench >= 0)
        found |= {f"{role}.side": side, f"{role}.here": np.isin(person, block.columns)}
        found |= {f"{role}.{name}": habits[items, person, n] for n, name in enumerate(HABITS)}
    signers = block.by_bench(here)
    everywhere = np.stack([(block.signed & (block.bench_of_all[:, :-1] == each)).sum(axis=1) for each in benches], 1)
    found |= {
        "sponsor.signed": np.sqrt(signers / np.maximum(block.sizes, 1)),
        "sponsor.signers": np.log1p(everywhere) / 2,
        "sponsor.any": everywhere > 0,
        "sponsor.share": everywhere / (everywhere.sum(axis=1, keepdims=True) + 0.5),
    }
    for name in ("loyalty", "hard_line", "holds_out"):
        values = habits[:, block.columns, HABITS.index(name)]
        found[f"sponsor.signers_{name}"] = block.by_bench(here * values) / (signers + 1)
    return found


def _elsewhere(block: Block) -> dict[str, np.ndarray]:
    """How the benches voted on this bill in another chamber, or in committee."""
    ledger, rolls = block.ledger, block.ledger.rolls.iloc[: block.known.max()]
    rows = np.flatnonzero((rolls["chamber"] != block.chamber) & (rolls["session"] == ledger.session))
    rolls = rolls.iloc[rows]
    found: dict[str, np.ndarray] = {}
    codes, _ = pd.factorize(pd.concat([block.questions["bill"], rolls["bill"]]))
    own = codes[: len(block.questions), None]
    bill = (own == codes[len(own) :]) & (own >= 0) & (rows < block.known[:, None])
    for stage in ("final", "gate"):
        among = bill & (rolls["stage"] == stage).to_numpy()
        last = among & (among.cumsum(axis=1) == among.sum(axis=1, keepdims=True))
        found |= _summed_up(f"elsewhere.{stage}", last * 1.0, ledger.shares[rows], prior=0.01)
    return found


def _agreement(block: Block, precedents: Precedents) -> dict[str, np.ndarray]:
    """How the benches voted when the author was for a question like this one, and against the run of the chamber."""
    ledger, author = block.ledger, block.person("author")
    shares = ledger.shares[block.rows]
    backed = ledger.yea[block.rows][:, author].T & (author >= 0)[:, None]
    bolder = np.maximum(ledger.departure[block.rows][:, author].T, 0) * backed
    return _summed_up("author.backed", backed * precedents.of_the_kind["side"], shares, prior=0.2) | _summed_up(
        "author.bolder", bolder * block.same("stage") * block.fading(400), shares, prior=0.2
    )
