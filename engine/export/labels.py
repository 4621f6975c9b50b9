"""Labels on points, each where it covers no other label."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from engine.errors import UserError

_CANDIDATES = 70


class Label(NamedTuple):
    x: float
    y: float
    text: str


def place_labels(ax: Axes, labels: list[Label]) -> None:
    """Each goes to the free spot that is nearest to its point and hides the fewest others. The layout must be final."""
    if not labels:
        return
    frame, pad = ax.get_window_extent(), 1.5 * ax.figure.dpi / 72
    dots = ax.transData.transform(np.concatenate([np.asarray(dots.get_offsets()) for dots in ax.collections]))
    anchors = ax.transData.transform([(label.x, label.y) for label in labels])
    # Centres and half sizes. No label may cover a labelled point.
    taken = [(anchor, np.full(2, 3.5 * pad)) for anchor in anchors]
    for label, anchor in zip(labels, anchors, strict=True):
        backing = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0.6}
        text = ax.text(label.x, label.y, label.text, fontsize=7, ha="center", va="center", bbox=backing, zorder=4)
        half = np.array(text.get_window_extent().size) / 2 + pad / 2
        low, high = frame.min + half, frame.max - half
        spots = np.stack(np.meshgrid(*np.linspace(low, high, _CANDIDATES).T), axis=-1).reshape(-1, 2)
        for centre, size in taken:
            spots = spots[(np.abs(spots - centre) >= half + size).any(axis=1)]
        if not len(spots) or (low > high).any():
            raise UserError(f"There is no room for {len(labels)} labels. Choose fewer, or a wider figure.")
        distance = np.linalg.norm(np.maximum(np.abs(spots - anchor) - half, 0), axis=1)
        hidden = (np.abs(spots[:, None] - dots) < half).all(axis=2).sum(axis=1)
        spot = spots[np.argmin(distance + 2.5 * pad * hidden + 0.05 * np.linalg.norm(spots - anchor, axis=1))]
        taken.append((spot, half))
        text.set_position(tuple(ax.transData.inverted().transform(spot)))
        leader = ax.transData.inverted().transform([anchor, np.clip(anchor, spot - half, spot + half)])
        ax.plot(*leader.T, color="0.1", linewidth=0.5, scalex=False, scaley=False)
