"""Members' vectors on a plane, with left on the left."""

import warnings

import numpy as np
import pandas as pd

from engine.dataset.settings import SIDES, DatasetSettings


def pca_layout(vectors: pd.DataFrame) -> pd.DataFrame:
    centred = vectors.to_numpy(float) - vectors.to_numpy(float).mean(axis=0)
    scores, spread, _ = np.linalg.svd(centred, full_matrices=False)
    plane = np.pad(scores * spread, ((0, 0), (0, 1)))[:, :2]
    return pd.DataFrame(plane, index=vectors.index, columns=["x", "y"])


def umap_layout(vectors: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    if len(vectors) < 5:
        return pca_layout(vectors)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from umap import UMAP

        layout = UMAP(n_neighbors=min(30, len(vectors) - 1), min_dist=0.5, init="pca", random_state=seed)
        return pd.DataFrame(layout.fit_transform(vectors.to_numpy()), index=vectors.index, columns=["x", "y"])


def party_sides(members: pd.DataFrame, settings: DatasetSettings) -> pd.Series:
    sides = {name: SIDES.index(party.side) - 1 for name, party in settings.parties.items()}
    return members["party"].map(sides).astype(float)


def leaning(members: pd.DataFrame, settings: DatasetSettings) -> pd.Series:
    """Each member's side as -1, 0 or 1, or their NOMINATE score where no party has been given a side."""
    side = party_sides(members, settings)
    return side if side.nunique() > 1 else members["nominate_dim1"].fillna(0.0)


def agreement_with_nominate(members: pd.DataFrame) -> tuple[float, float]:
    """The correlation of a map's `x` with DW-NOMINATE, overall and within each chamber's parties.

    Party alone makes the first high, so the second is the harder test.
    """
    scores = members[["x", "nominate_dim1"]].dropna()
    return scores.corr().iloc[0, 1], within_benches(members, ["x", "nominate_dim1"]).corr().iloc[0, 1]


def within_benches(members: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns less their mean in each member's chamber and party."""
    scores = members[columns].dropna()
    return scores - scores.groupby([members["chamber"], members["party"]]).transform("mean")


def left_to_right(layout: pd.DataFrame, lean: np.ndarray) -> pd.DataFrame:
    """Turn a layout about its centre, with no change to any distance, until `lean` grows from left to right."""
    points = layout.to_numpy(float) - layout.to_numpy(float).mean(axis=0)
    direction = points.T @ (lean - lean.mean())
    if length := np.linalg.norm(direction):
        cos, sin = direction / length
        points = points @ np.array([[cos, -sin], [sin, cos]])
    points[:, 1] *= 1 if np.sum(points[:, 1] ** 3) >= 0 else -1
    return pd.DataFrame(points, index=layout.index, columns=["x", "y"])


def aligned(vectors: pd.DataFrame, reference: pd.DataFrame, anchors: pd.Index) -> pd.DataFrame:
    """Another fit's vectors, turned, scaled and moved as one body until its `anchors` best match the reference's."""
    source, target = (table.loc[anchors].to_numpy(float) for table in (vectors, reference))
    centred = source - source.mean(axis=0)
    left, spread, right = np.linalg.svd(centred.T @ (target - target.mean(axis=0)))
    turn = left @ right * spread.sum() / max(np.sum(centred**2), 1e-12)
    moved = (vectors.to_numpy(float) - source.mean(axis=0)) @ turn + target.mean(axis=0)
    return pd.DataFrame(moved, vectors.index, reference.columns)


def on_plane(vectors: pd.DataFrame, reference: pd.DataFrame, layout: pd.DataFrame) -> pd.DataFrame:
    """Vectors under the projection that takes `reference` to its linear `layout`, row for row."""
    centre = reference.to_numpy(float).mean(axis=0)
    axes = np.linalg.lstsq(reference.to_numpy(float) - centre, layout.to_numpy(float), rcond=1e-6)[0]
    return pd.DataFrame((vectors.to_numpy(float) - centre) @ axes, vectors.index, ["x", "y"])
