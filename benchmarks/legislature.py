"""A generated legislature of any size, for timings. Nothing in it is evidence of accuracy."""

from pathlib import Path

import numpy as np
import pandas as pd

SESSION, BILL = "2024", "B1"
#: About a large state's House.
USUAL = {"members": 150, "bills": 400, "posts": 20_000}
_SYLLABLES = ("ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru", "sa", "te")


def write(folder: Path, *, members: int, bills: int, posts: int) -> Path:
    """Half of the bills get a roll call, and a fifth of the posts take a side on one."""
    rng, seat = np.random.default_rng(0), {"session": SESSION, "chamber": "House"}
    words = np.array(["".join(each) for each in rng.choice(_SYLLABLES, (3000, 4))])
    ids, ideal = np.array([f"M{n}" for n in range(members)]), rng.normal(np.arange(members) % 2 * 2 - 1, 0.4)
    numbers, lead = np.array([f"B{n + 1}" for n in range(bills)]), rng.integers(members, size=bills)
    days = pd.Timestamp("2024-02-01") + pd.to_timedelta(np.sort(rng.integers(300, size=bills // 2)), "D")

    def texts(leaning: np.ndarray, length: int) -> pd.Series:
        """Each side has its own end of the vocabulary."""
        drawn = rng.normal(1500 + 400 * leaning[:, None], 500, (len(leaning), length)).clip(0, 2999)
        return pd.Series(map(" ".join, words[drawn.astype(int)]))

    voted, signers = np.arange(len(days)), rng.integers(members // 2, size=(bills, 6)) * 2 + lead[:, None] % 2
    yea = rng.normal(ideal[lead[voted], None] * ideal + rng.normal(0.6, 0.7, (len(voted), 1)), 0.4) > 0
    author, about = rng.integers(members, size=posts), rng.integers(len(voted), size=posts)
    stance = pd.Series(np.where(yea[about, author], " I support ", " I oppose ")) + numbers[about]
    tags = " #" + texts(ideal[author] / 4, 1).str.slice(0, 6)
    tables = {
        "members": seat
        | {"member_id": ids, "name": "Member " + pd.Series(ids), "party": np.where(np.arange(members) % 2, "R", "D")},
        "bills": {
            "session": SESSION,
            "bill": numbers,
            "title": "To " + texts(ideal[lead], 12),
            "introduced": "2024-01-15",
        },
        "sponsors": {
            "session": SESSION,
            "bill": numbers.repeat(7),
            "member_id": ids[np.c_[lead, signers].ravel()],
            "role": np.tile(["sponsor", *["cosponsor"] * 6], bills),
        },
        "rollcalls": seat | {"roll": voted + 1, "date": days, "bill": numbers[voted], "question": "On passage"},
        "votes": seat
        | {
            "roll": voted.repeat(members) + 1,
            "member_id": np.tile(ids, len(voted)),
            "vote": np.where(yea, "yea", "nay").ravel(),
        },
        "statements": {
            "member_id": ids[author],
            "time": days[about] - pd.to_timedelta(rng.integers(1, 10**6, size=posts), "s"),
            "text": texts(ideal[author], 14) + tags + "." + stance.where(rng.random(posts) < 0.2, ""),
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, columns in tables.items():
        pd.DataFrame(columns).to_parquet(folder / f"{name}.parquet")
    return folder
