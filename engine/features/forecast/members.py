"""What bears on who breaks from their bench, and on who turns up. Names are as in `benches`."""

import numpy as np
import pandas as pd

from engine.features.forecast.block import Block
from engine.features.forecast.habits import HABITS, offset
from engine.features.forecast.precedents import Precedents

#: The number of `attendance_features`.
ATTENDANCE = 6
_ALIKE = {"side": "question", "author": "author", "text": "similar", "text_close": "similar", "text_same": "similar"}


def member_features(
    block: Block, precedents: Precedents, habits: np.ndarray, said: np.ndarray, joint: np.ndarray
) -> dict[str, np.ndarray]:
    """Each as questions by seats."""
    ledger = block.ledger
    departure, room = block.of_seats(ledger.departure), block.of_seats(ledger.room)

    def lean(weights: np.ndarray, prior: float) -> np.ndarray:
        return offset(weights @ departure, np.abs(weights) @ room, prior)

    found = {f"record.{name}": habits[:, block.columns, n] for n, name in enumerate(HABITS)}
    for name, reason in _ALIKE.items():
        found[f"{reason}.{name}"] = lean(precedents.of_the_kind[name], 0.05 if reason == "similar" else 0.5)
    for name, weights in precedents.on_the_bill.items():
        found[f"earlier.{name}"] = lean(weights, 0.1)

    # Members who have left their benches together are apt to do so again.
    everyone, lately = ledger.departure[block.rows], block.fading(700)
    author = block.person("author")
    found["author.kinship"] = lean(everyone[:, author].T * (author >= 0)[:, None] * lately, 1.0)
    signers = block.signed / np.sqrt(block.signed.sum(axis=1, keepdims=True) + 1)
    found["sponsor.kinship"] = lean(signers @ everyone.T * lately, 1.0)
    found["author.is"] = author[:, None] == block.columns
    found["sponsor.signed"] = block.signed[:, block.columns]

    usual = block.by_bench(joint * block.sitting) / np.maximum(block.sizes, 1)
    found["joint.lean"] = joint - np.take_along_axis(usual, block.bench, axis=1)

    state, states = pd.factorize(block.seats["state"])
    home = ledger.roster.drop_duplicates("member_id").set_index("member_id")["state"]
    authors_state = states.get_indexer(block.questions["author"].map(home))[:, None]
    found["author.state"] = (authors_state == state) & (state >= 0)
    return found | {
        f"posts.{name}": np.log1p(each) for name, each in zip(("spoke", "for", "against"), said, strict=True)
    }


def attendance_features(block: Block) -> list[np.ndarray]:
    """Each as questions by seats."""
    ledger = block.ledger
    cast, listed = block.of_seats(ledger.cast) * 1.0, block.of_seats(ledger.listed) * 1.0

    def odds(weights: np.ndarray, among: np.ndarray) -> np.ndarray:
        present = weights @ cast
        return np.log((present + 0.5) / (np.maximum(weights @ among - present, 0) + 0.05)) / 3

    everyone, now = np.ones_like(cast), block.this_session
    weekday = block.questions["date"].dt.day_of_week.to_numpy()[:, None] == block.past["date"].dt.day_of_week.to_numpy()
    rested = np.log1p(block.age.min(axis=1, initial=30, where=block.earlier))
    return [
        odds(now * 0.5**block.ago, everyone),
        odds(now * 0.95**block.ago, everyone),
        odds(block.fading(200), listed),
        odds(weekday * block.fading(200), listed),
        # A delegate may vote on amendments and on nothing else.
        odds((block.same("stage") & now) * block.fading(30), everyone),
        np.broadcast_to(rested[:, None], block.bench.shape),
    ]
