"""Get one file, whole or not at all."""

import os
import time
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from email.utils import formatdate, parsedate_to_datetime
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import httpx

from engine import __version__
from engine.home import drafting, home
from engine.sources import limits

ATTEMPTS = 4
#: Seconds: to connect, to wait for more bytes, before the first retry, and the longest Retry-After that is waited for.
CONNECT, READ, BACKOFF, LONGEST_WAIT = 5.0, 60.0, 0.5, 120.0
_AGENT = f"worddeed/{__version__} (research on legislators' votes and statements)"

Outcome = Literal["kept", "downloaded", "missing"]


class Down(Exception):
    """The publisher did not give a file, for the reason that this holds."""


class _Retry(Exception):
    def __init__(self, reason: str, wait: float = 0.0) -> None:
        self.reason, self.wait = reason, wait


def local_path(url: str) -> Path:
    parts = urlsplit(url)
    return home() / "downloads" / parts.netloc / parts.path.lstrip("/")


def is_current(url: str, settled: date) -> bool:
    path = local_path(url)
    return path.is_file() and date.fromtimestamp(path.stat().st_mtime) >= settled


class Client:
    """`$WORDDEED_MIRROR` names a server that has each publisher's files under a folder of its host's name."""

    def __init__(self) -> None:
        self._mirror = os.environ.get("WORDDEED_MIRROR", "").rstrip("/")
        timeout = httpx.Timeout(READ, connect=CONNECT)
        self.http = httpx.Client(headers={"User-Agent": _AGENT}, timeout=timeout, follow_redirects=True)

    def reaches_any(self, urls: Iterable[str]) -> bool:
        """Whether any of their hosts can be reached, whatever it then says."""

        def answers(url: str) -> bool:
            try:
                self.http.head(self._address(url), timeout=CONNECT, follow_redirects=False)
            except httpx.HTTPError as error:
                return not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
            return True

        with ThreadPoolExecutor() as pool:
            return any(pool.map(answers, {urlsplit(url).netloc: url for url in urls}.values()))

    def get(self, url: str) -> Outcome:
        """Into `local_path`. A copy that is there stays until a new one is whole."""
        for attempt in range(ATTEMPTS):
            try:
                return self._attempt(url)
            except httpx.HTTPError as error:
                failure = _Retry(
                    "it timed out" if isinstance(error, httpx.TimeoutException) else "the connection failed"
                )
            except _Retry as error:
                failure = error
            if failure.wait > LONGEST_WAIT:
                raise Down(f"it asks not to be tried again for {failure.wait / 60:.0f} minutes")
            if attempt < ATTEMPTS - 1:
                time.sleep(max(failure.wait, BACKOFF * 2**attempt))
        raise Down(failure.reason)

    def _attempt(self, url: str) -> Outcome:
        path = local_path(url)
        since = {"If-Modified-Since": formatdate(path.stat().st_mtime, usegmt=True)} if path.is_file() else {}
        with self.http.stream("GET", self._address(url), headers=since) as response:
            status = response.status_code
            if status == httpx.codes.NOT_MODIFIED and since:
                path.touch()
                return "kept"
            if status in (404, 410):
                return "missing"
            if status in (408, 429) or status >= 500:
                raise _Retry(f"it answered {status}", _seconds(response.headers.get("Retry-After", "0")))
            if status != httpx.codes.OK:
                raise Down(f"it answered {status}")
            if response.headers.get("Content-Type", "").startswith("text/html"):
                raise Down("it sent a web page in place of the file")
            with drafting(path) as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    if file.tell() > limits.MAX_UNPACKED:
                        raise Down("its file is over the limit of size")
                if path.suffix == ".zip" and not zipfile.is_zipfile(file):
                    raise _Retry("its zip was not whole")
        return "downloaded"

    def _address(self, url: str) -> str:
        return f"{self._mirror}/{url.partition('://')[2]}" if self._mirror else url


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    try:
        return (
            float(retry_after)
            if retry_after.isdecimal()
            else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError:
        return 0.0
