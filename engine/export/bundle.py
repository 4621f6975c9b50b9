"""Exhibits with all that goes with them: their data, their captions, and a record of the run that made them."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping

from engine import __version__
from engine.exhibits import Exhibit
from engine.export import Print
from engine.export.latex import to_latex
from engine.spreadsheet import to_csv
from engine.store.runs import STAGES, Run


def caption(exhibit: Exhibit, run: Run) -> str:
    """With what a reader needs who sees it away from its page."""
    if exhibit.origin:
        return exhibit.caption
    settings, window = run.dataset.settings, run.window
    days = f", {window}" if window else ""
    source = f"{settings.title or run.dataset.name}, session {run.session}{days}."
    return f"{exhibit.caption} {source}{' Fictional data.' * settings.fictional}"


def record(run: Run, choices: Mapping[str, object]) -> dict[str, object]:
    return {
        "software": f"Word & Deed {__version__}",
        "dataset": run.dataset.name,
        "fictional": run.dataset.settings.fictional,
        "session": run.session,
        "window": run.window and vars(run.window),
        "run": {stage: run.folder(stage).name for stage in STAGES if run.has(stage)},
        "seed": run.seed,
        "settings": vars(run.settings),
        "choices": dict(choices),
    }


def main_file(exhibit: Exhibit, run: Run, style: Print, choices: Mapping[str, object]) -> tuple[str, bytes]:
    """The name and content of a figure's picture, a table's LaTeX, or else the bare data's CSV."""
    if exhibit.figure is not None:
        from engine.export.images import render

        about = json.dumps({"caption": caption(exhibit, run)} | dict(exhibit.origin or record(run, choices)))
        return f"{exhibit.name}.{style.format}", render(exhibit.figure, style, description=about)
    if exhibit.columns:
        return f"{exhibit.name}.tex", to_latex(exhibit, caption(exhibit, run)).encode()
    return data_file(exhibit)


def data_file(exhibit: Exhibit) -> tuple[str, bytes]:
    return f"{exhibit.name}.csv", to_csv(exhibit.data).encode()


def files(
    exhibits: Iterable[Exhibit], run: Run, style: Print, choices: Mapping[str, object]
) -> Iterator[tuple[str, bytes]]:
    captions, origin = {}, None
    for exhibit in exhibits:
        if exhibit.figure is not None or exhibit.columns:
            yield main_file(exhibit, run, style, choices)
        yield data_file(exhibit)
        captions[exhibit.name], origin = caption(exhibit, run), exhibit.origin
    yield "captions.txt", "".join(f"{name}\n{text}\n\n" for name, text in captions.items()).encode()
    about = dict(origin or record(run, choices)) | {"print": vars(style), "captions": captions}
    yield "record.json", json.dumps(about, indent=1, ensure_ascii=False).encode()


def zipped(named: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in named:
            archive.writestr(name, content)
    return packed.getvalue()
