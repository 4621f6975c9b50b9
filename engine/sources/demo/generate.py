"""The demo's tables, and its place among the stored datasets."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.dataset.merge import merge
from engine.dataset.schema import ROLLCALL_KEY
from engine.dataset.settings import DatasetSettings, Party
from engine.dataset.storage import editing
from engine.settings import HASHING
from engine.sources import plain
from engine.sources.demo import DEMO, script
from engine.sources.demo.members import draw_follows, draw_members
from engine.sources.demo.sitting import Sitting
from engine.sources.intake import Intake

SETTINGS = DatasetSettings(
    title="Parliament of Verrane",
    fictional=True,
    parties={name: Party(*about) for name, about in script.PARTIES.items()},
    # Short fits, so that the first open is quick.
    model={"encoder": HASHING, "max_epochs": "100", "refit": "false"},
)


@dataclass(frozen=True)
class Legislature:
    tables: dict[str, pd.DataFrame]
    #: session, member_id, ideal, voice, volume, leader: what drives each member, which no table shows
    traits: pd.DataFrame
    #: session, bill, member_id, kind (reversal, credit, procedural, or hijack, which is no mismatch)
    cases: pd.DataFrame


def generate(seed: int = 0) -> Legislature:
    rng = np.random.default_rng(seed)
    traits = draw_members(rng)
    rows: dict[str, list[dict[str, object]]] = defaultdict(list)
    follows = []
    for session, members in traits.groupby("session"):
        sitting = Sitting(session, members, rng)
        for name, added in sitting.rows.items():
            rows[name] += added
        follows.append(draw_follows(members, sitting.opens + pd.Timedelta(days=600), rng))
    tables = {name: pd.DataFrame(added) for name, added in rows.items()} | {"follows": pd.concat(follows)}

    # Bills were debated one after another. A chamber numbers its roll calls by date.
    rollcalls = tables["rollcalls"].sort_values(["date", "roll"])
    numbers = rollcalls[ROLLCALL_KEY].assign(number=rollcalls.groupby(["session", "chamber"]).cumcount() + 1)
    for name in ("rollcalls", "votes"):
        tables[name] = tables[name].merge(numbers).drop(columns="roll").rename(columns={"number": "roll"})

    scores = traits[["ideal", "coastal"]].round(3).set_axis(["nominate_dim1", "nominate_dim2"], axis="columns")
    tables["members"] = traits[["session", "chamber", "member_id", "name", "party", "state"]].join(scores)
    tables["members"]["floor_leader"] = traits["leader"].map({True: "yes"})
    cases = tables.pop("cases")
    return Legislature(tables, traits[["session", "member_id", "ideal", "voice", "volume", "leader"]], cases)


def store_demo() -> None:
    with editing(DEMO) as manifest:
        manifest.settings, intake = SETTINGS, Intake(manifest)
        batches = (
            plain.read(name, rows.reset_index(drop=True), name, intake) for name, rows in generate().tables.items()
        )
        merge(manifest, batches, intake.report, lambda message: None)
