"""Members whose record is hidden, to simulate a cold start (Mou et al. 2021, section 5.1)."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.dataset.tables import Dataset, Tables
from engine.errors import UserError

#: Past this, too few members are left to learn from.
MAX_SHARE = 0.9


@dataclass(frozen=True)
class Mask:
    """A share of the members, which a run's seed draws, and any who are named."""

    share: float = 0.0
    members: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.share <= MAX_SHARE:
            raise UserError(f"The masked share is from 0 to {MAX_SHARE}, such as 0.5 for half, not {self.share:g}.")
        # One spelling, so that equal masks share a cache.
        object.__setattr__(self, "share", float(self.share))
        object.__setattr__(self, "members", tuple(sorted(set(self.members))))


def newcomers(dataset: Dataset, session: str) -> list[str]:
    """The members who sat in no earlier session."""
    if not (earlier := dataset.sessions[: dataset.sessions.index(session)]):
        raise UserError(f"{session} is the first session in {dataset.name}, so nothing says who was new in it.")
    veterans = dataset.manifest.read("members", earlier, columns=["member_id"])["member_id"]
    return sorted(set(dataset.table("members", session)["member_id"]) - set(veterans))


def without_record(tables: Tables, members: Collection[str]) -> Tables:
    """Without these members' votes, sponsorships and amendments. They keep their seats, statements and follows."""
    record = {name: getattr(tables, name) for name in ("votes", "sponsors", "amendments")}
    return replace(tables, **{name: rows[~rows["member_id"].isin(members)] for name, rows in record.items()})
