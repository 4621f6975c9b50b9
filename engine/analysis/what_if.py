"""What a user may suppose of a question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from engine.analysis.names import Directory
from engine.dataset.schema import KINDS, VOTES
from engine.errors import UserError
from engine.sources.questions import kind_of

#: The most characters in a title or a summary.
LONGEST = 20_000
QUESTIONS = tuple(kind for kind in KINDS if kind != "election")
_PINS = {spelt: vote.replace("present", "absent") for vote, others in VOTES.items() for spelt in (vote, *others)}


@dataclass(frozen=True)
class WhatIf:
    """What is not given stays as it was."""

    #: These two take the place of the text.
    title: str | None = None
    summary: str | None = None
    #: A kind of question, or its wording.
    question: str | None = None
    sponsor: str | None = None
    cosponsors: tuple[str, ...] | None = None
    #: Of an amendment.
    offerer: str | None = None
    #: Whether to set aside the bill's sponsors and earlier votes, which in a shell belong to another text.
    as_new: bool = False
    #: Pairs of a member and `yea`, `nay` or `absent`.
    pins: tuple[tuple[str, str], ...] = ()

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.title, self.summary)))

    @classmethod
    def typed(
        cls,
        directory: Directory,
        *,
        title: str | None = None,
        summary: str | None = None,
        question: str | None = None,
        sponsor: str | None = None,
        cosponsors: Iterable[str] | None = None,
        offerer: str | None = None,
        as_new: bool = False,
        pins: Mapping[str, str] | None = None,
    ) -> WhatIf:
        """With members by id or by name."""
        if max(len(title or ""), len(summary or "")) > LONGEST:
            raise UserError(f"A title or a summary has at most {LONGEST:,} characters.")
        find = directory.find_member
        fixed: dict[str, str] = {}
        for member, vote in (pins or {}).items():
            if str(vote).strip().lower() not in _PINS:
                raise UserError(f"A pinned vote is yea, nay or absent, not {vote!r}.")
            if fixed.setdefault(find(member), pinned := _PINS[vote.strip().lower()]) != pinned:
                raise UserError(f"{member} is pinned to two different votes.")
        title, summary = ((text or "").strip() or None for text in (title, summary))
        lead, mover = (find(member) if member else None for member in (sponsor, offerer))
        changes = cls(
            title,
            summary,
            _kind(question) if question else None,
            lead,
            None,
            mover,
            as_new,
            tuple(sorted(fixed.items())),
        )
        if cosponsors is None:
            return changes
        return replace(
            changes,
            cosponsors=tuple(sorted(set(map(find, [cosponsors] if isinstance(cosponsors, str) else cosponsors)))),
        )


def _kind(typed: str) -> str:
    if (kind := "_".join(typed.lower().replace("-", " ").split())) in QUESTIONS:
        return kind
    if (kind := kind_of(typed)) in ("other", "election"):
        raise UserError(f"There is no question {typed!r}. The questions are {', '.join(QUESTIONS)}.")
    return kind
