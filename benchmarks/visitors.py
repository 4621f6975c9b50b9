"""Visitors whose browsers are elsewhere: each asks the server for a page over its socket, and draws nothing."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.stopwatch import report


def crowd(address: str, bills: list[str]) -> None:
    """A visitor for each bill, all switching model at one moment."""
    url, seconds = urlsplit(address), list[float]()
    with ExitStack() as stack, ThreadPoolExecutor(len(bills)) as pool:
        servers = [stack.enter_context(visiting(address)) for _ in bills]
        for model in ("forecast", "vote", "forecast"):
            queries = [f"{url.query}&bill={bill}&model={model}" for bill in bills]
            seconds += pool.map(partial(_answer, url.path.strip("/")), servers, queries)
    # The first was their arrival.
    report(f"The server's answer to {len(bills)} at once while a run trains", seconds[len(bills) :])


def ask(server: ClientConnection, page: str, query: str) -> list[str]:
    """The kind of each element that the page has."""
    asked, kinds = BackMsg(), []
    asked.rerun_script.page_name, asked.rerun_script.query_string = page, query
    server.send(asked.SerializeToString())
    while (told := ForwardMsg.FromString(server.recv(120, decode=False))).WhichOneof("type") != "script_finished":
        kinds.append(str(told.delta.new_element.WhichOneof("type")))
    return kinds


def visiting(address: str) -> ClientConnection:
    return connect(f"ws://{urlsplit(address).netloc}/_stcore/stream", max_size=None, proxy=None)


def _answer(page: str, server: ClientConnection, query: str) -> float:
    began, kinds = time.perf_counter(), ask(server, page, query)
    assert "plotly_chart" in kinds and "exception" not in kinds, f"{page}?{query} was not drawn"
    return time.perf_counter() - began
