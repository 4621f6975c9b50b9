"""Exhibits as files for a manuscript. No browser takes part."""

from dataclasses import dataclass

from engine.errors import UserError

FORMATS = ("pdf", "svg", "png")
#: Inches, by the number of a journal's columns.
WIDTHS = {1: 3.3, 2: 6.9}
MAX_LABELS = 30


@dataclass(frozen=True)
class Print:
    """How figures are printed."""

    format: str = "pdf"
    columns: int = 2
    greyscale: bool = False
    #: The ids of members to name, in any figure that has them.
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise UserError(f"The format is {', '.join(FORMATS)}, not {self.format!r}.")
        if self.columns not in WIDTHS:
            raise UserError(f"A figure is 1 or 2 columns wide, not {self.columns}.")
        if len(self.labels) > MAX_LABELS:
            raise UserError(f"A figure has room for {MAX_LABELS} labels, not {len(self.labels)}.")
