"""A fitted network as one safetensors file: its weights, its frozen graph and its settings. Nothing is pickled."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.numpy import save as serialised
from scipy import sparse

from engine.features.encoder import Encoder
from engine.features.graph import FrozenGraph, Graph
from engine.models.colleagues import Colleagues
from engine.models.joint import Joint
from engine.models.network import Network
from engine.models.precedent import Precedents
from engine.models.training import best_device
from engine.settings import Settings

_CSR = ("data", "indices", "indptr")


def save(model: Joint, path: Path) -> None:
    frozen = model.frozen
    matrices = {"edges/" + "/".join(edge): weights for edge, weights in frozen.graph.edges.items()}
    matrices |= {f"bags/{kind}": bag for kind, bag in frozen.bags.items()}
    arrays = {f"weights/{name}": tensor.cpu().numpy() for name, tensor in model.network.state_dict().items()}
    arrays |= {f"x/{kind}": x for kind, x in frozen.graph.x.items()}
    arrays |= {f"text_space/{name}": array for name, array in frozen.text_space.items()}
    arrays |= {f"{name}/{part}": getattr(matrix, part) for name, matrix in matrices.items() for part in _CSR}
    if model.precedents is not None:
        arrays |= {f"precedents/{name}": array for name, array in vars(model.precedents).items()}
    if model.colleagues is not None:
        arrays["likeness"] = model.colleagues.likeness
    about = {
        "colleagues": model.colleagues and [model.colleagues.votes, model.colleagues.authors],
        "settings": asdict(model.settings),
        "epochs": model.epochs,
        "vocabulary": frozen.vocabulary,
        "thresholds": frozen.thresholds,
        "shapes": {name: matrix.shape for name, matrix in matrices.items()},
    }
    arrays = {name: np.array(array, order="C") for name, array in arrays.items()}
    path.write_bytes(serialised(arrays, {"about": json.dumps(about)}))


def load(path: Path) -> Joint:
    with safe_open(path, "numpy") as file:
        about, arrays = (
            json.loads(file.metadata()["about"]),
            {name: file.get_tensor(name) for name in file.offset_keys()},
        )
    for name, shape in about["shapes"].items():
        arrays[name] = sparse.csr_array(tuple(arrays.pop(f"{name}/{part}") for part in _CSR), shape=shape)

    def group(prefix: str) -> dict:
        return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}

    graph = Graph(group("x/"), {tuple(name.split("/")): weights for name, weights in group("edges/").items()})
    frozen = FrozenGraph(graph, about["vocabulary"], about["thresholds"], group("bags/"), group("text_space/"))
    settings = Settings.from_json(about["settings"])
    network = Network(frozen, settings)
    network.load_state_dict({name: torch.tensor(array) for name, array in group("weights/").items()})
    precedents = Precedents(**group("precedents/")) if group("precedents/") else None
    known = about["colleagues"]
    colleagues = Colleagues(known[0], known[1], arrays["likeness"]) if known else None
    network = network.to(best_device()).eval()
    return Joint(settings, Encoder(settings), frozen, network, about["epochs"], precedents, colleagues)
