"""A table for LaTeX's booktabs."""

import textwrap

from pandas.api.types import is_numeric_dtype

from engine.exhibits import Exhibit

#: A longer table goes on over pages, and needs the longtable package too.
_ON_ONE_PAGE = 40

_ESCAPES = {ord(sign): f"\\{sign}" for sign in "&%$#_{}"} | {
    ord(sign): f"\\text{name}{{}}"
    for sign, name in zip("\\~^<>|", ("backslash", "asciitilde", "asciicircum", "less", "greater", "bar"), strict=True)
}
# After a line break, LaTeX would read either as the break's own option.
_ESCAPES |= {ord("["): "{[}", ord("*"): "{*}"} | dict.fromkeys([*range(32), 127], " ")


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def to_latex(exhibit: Exhibit, caption: str) -> str:
    cells = exhibit.formatted()
    numeric = [is_numeric_dtype(exhibit.data[name]) for name in exhibit.columns]
    aligned = "".join("r" if is_number else "l" for is_number in numeric)

    def cell(text: str, is_number: bool) -> str:
        return escape(text).replace("-", "$-$") if is_number else escape(text)

    def heading(text: str, side: str) -> str:
        lines = [escape(line) for line in textwrap.wrap(text, 13, break_long_words=False)]
        return "".join(lines) if len(lines) < 2 else f"\\shortstack[{side}]{{" + "\\\\".join(lines) + "}"

    header = ["\\toprule", " & ".join(map(heading, cells.columns, aligned, strict=True)) + " \\\\", "\\midrule"]
    rows = [" & ".join(map(cell, row, numeric, strict=True)) + " \\\\" for row in cells.to_numpy()] + ["\\bottomrule"]
    title = f"\\caption{{{escape(caption)}}}"
    if len(cells) > _ON_ONE_PAGE:
        top = [f"\\begin{{longtable}}{{{aligned}}}", title + " \\\\", *header, "\\endfirsthead", *header, "\\endhead"]
        lines = ["% \\usepackage{booktabs,longtable}", "{\\small", *top, *rows, "\\end{longtable}}"]
    else:
        top = ["\\begin{table}", "\\centering\\small", title, f"\\begin{{tabular}}{{{aligned}}}", *header]
        lines = ["% \\usepackage{booktabs}", *top, *rows, "\\end{tabular}", "\\end{table}"]
    return "\n".join(lines) + "\n"
