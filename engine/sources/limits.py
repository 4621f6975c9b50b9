"""How much one import may hold. Voteview's largest file has 26 million rows in 700 MB."""

from engine.errors import UserError

MAX_BYTES = 2 * 1024**3
MAX_UNPACKED = 6 * 1024**3
MAX_FILES = 200_000
MAX_ROWS = 40_000_000
#: A workbook, or a file of JSON, XML or a pickle, is read whole, into many times its size.
MAX_DOCUMENT = 400 * 1024**2


def refuse_bytes(label: str, size: int, limit: int) -> None:
    if size > limit:
        shown = f"{limit / 1024**3:g} GB" if limit >= 1024**3 else f"{limit / 1024**2:.3g} MB"
        raise UserError(f"{label} is over the limit of {shown} unpacked. Split it into several files.")


def refuse_rows(label: str, rows: int) -> None:
    if rows > MAX_ROWS:
        raise UserError(f"{label} is over the limit of {MAX_ROWS:,} rows. Split it into several files.")
