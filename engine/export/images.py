"""A figure as PDF, SVG or PNG. The first two are vectors whose text is text, in a font that they carry."""

import base64
import io
import re
import threading
import warnings
from typing import Any

import matplotlib
import plotly.graph_objects as go
from fontTools import subset, ttLib
from matplotlib import font_manager

from engine.export import Print
from engine.export.convert import to_matplotlib

# It ships with Matplotlib, so every machine prints alike.
_FONT = "DejaVu Sans"
_STYLE: dict[Any, Any] = {
    "font.family": _FONT,
    "font.size": 7,
    "axes.labelsize": 8,
    "axes.titlesize": 8.5,
    "axes.linewidth": 0.5,
    "axes.edgecolor": "0.35",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "0.9",
    "grid.linewidth": 0.5,
    "xtick.major.width": 0.5,
    "ytick.major.width": 0.5,
    "xtick.major.size": 2.5,
    "ytick.major.size": 2.5,
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.4,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "worddeed",
    "savefig.dpi": 300,
}
# Matplotlib's settings are global, and each visitor's page has its own thread.
_DRAWING = threading.Lock()


def render(figure: go.Figure, style: Print, *, description: str = "") -> bytes:
    """`description` goes into the file's metadata, where it cannot be parted from the figure."""
    metadata: dict[str, dict[str, Any]] = {
        "pdf": {"Subject": description, "CreationDate": None},
        "svg": {"Description": description, "Date": None},
        "png": {"Description": description},
    }
    file = io.BytesIO()
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        to_matplotlib(figure, style).savefig(file, format=style.format, metadata=metadata[style.format])
    return _with_font(file.getvalue().decode()).encode() if style.format == "svg" else file.getvalue()


def _with_font(svg: str) -> str:
    font, cutter, packed = ttLib.TTFont(font_manager.findfont(_FONT)), subset.Subsetter(), io.BytesIO()
    cutter.options.drop_tables += ["FFTM", "MATH", "GSUB"]
    cutter.populate(text=svg + "<>&\"'")
    cutter.subset(font)
    font.flavor, font.recalcTimestamp = "woff", False
    font.save(packed)
    source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
    svg = svg.replace("</style>", f"@font-face{{font-family:'{_FONT}';src:{source}}}</style>", 1)
    # XML has no way to write these.
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", svg)
