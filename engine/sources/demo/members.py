"""Who sits in the demo's legislature, and whom they follow."""

import numpy as np
import pandas as pd

from engine.sources.demo import script

_TURNOVER = 0.12
_SILENT = 0.06


def draw_members(rng: np.random.Generator) -> pd.DataFrame:
    """Every session's members, with the hidden traits that drive them: ideal, coastal, voice and volume."""
    surnames = iter(rng.permutation(script.SURNAMES))
    people = 0

    def newcomer(chamber: str, party: str, position: int) -> dict[str, object]:
        nonlocal people
        people += 1
        province = rng.integers(len(script.PROVINCES))
        return {
            "chamber": chamber,
            "member_id": f"M{people:03d}",
            "name": f"{rng.choice(script.GIVEN_NAMES)} {next(surnames)}",
            "party": party,
            "state": list(script.PROVINCES)[province],
            "ideal": (-1 if party == script.LEFT else 1) * np.clip(rng.normal(0.5, 0.17), 0.08, 0.95),
            "coastal": np.clip((0.45 if province % 2 == 0 else -0.45) + rng.normal(0, 0.15), -0.9, 0.9),
            # Dealt in turn, so that a faction has nothing to do with anything that drives a vote.
            "voice": ("Greens", "Dockers")[position % 2] if party == script.LEFT else "Uplanders",
            "volume": 0.0 if rng.random() < _SILENT and position else rng.uniform(0.7, 1.4),
        }

    rows = []
    benches: dict[tuple[str, str], list[dict[str, object]]] = {}
    for session, (_, left_share) in script.SESSIONS.items():
        for chamber, (seats, _) in script.CHAMBERS.items():
            left = round(seats * left_share)
            for party, size in ((script.LEFT, left), (script.RIGHT, seats - left)):
                before = benches.get((chamber, party), [])
                # The first on each bench leads it, and never retires.
                benches[chamber, party] = [
                    before[position]
                    if position < len(before) and (position == 0 or rng.random() > _TURNOVER)
                    else newcomer(chamber, party, position)
                    for position in range(size)
                ]
                rows += [
                    member | {"session": session, "leader": position == 0}
                    for position, member in enumerate(benches[chamber, party])
                ]
    return pd.DataFrame(rows)


def draw_follows(members: pd.DataFrame, day: pd.Timestamp, rng: np.random.Generator) -> pd.DataFrame:
    pairs = members.merge(members, how="cross", suffixes=("", "_other")).query("member_id != member_id_other")
    chance = 0.02 + 0.08 * (pairs["party"] == pairs["party_other"]) + 0.2 * (pairs["voice"] == pairs["voice_other"])
    pairs = pairs[(rng.random(len(pairs)) < chance) & (pairs["volume"] > 0) & (pairs["volume_other"] > 0)]
    return pd.DataFrame({"follower_id": pairs["member_id"], "followed_id": pairs["member_id_other"], "date": day})
