"""The `worddeed` command."""

import io
import os
import sys
from typing import Annotated

import typer
from typer import Option

from engine import serving
from engine.commands import benchmark, data, findings, models, predict
from engine.errors import UserError
from engine.home import PROJECT
from engine.terminal import say

app = typer.Typer(
    help="Word & Deed: where legislators stand, from their votes and their public statements.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for group in (data, models, predict, benchmark, findings):
    app.add_typer(group.app)


@app.command()
def dashboard(
    port: Annotated[int, Option(min=1, max=65535)] = 8501,
    host: Annotated[str, Option(help="Any other address lets other machines in, to read only.")] = "127.0.0.1",
    read_only: Annotated[bool | None, Option("--read-only/--writable", help="Whatever the address.")] = None,
    browser: Annotated[bool, Option(help="Open the dashboard in a browser.")] = True,
) -> None:
    """Serve the dashboard."""
    if read_only is not None:
        os.environ[serving.READ_ONLY] = str(int(read_only))
    # Unless it is told its own address, Streamlit asks an outside service for it.
    os.environ.setdefault("STREAMLIT_BROWSER_SERVER_ADDRESS", "localhost" if host in ("0.0.0.0", "::") else host)
    if not serving.is_writable(host):
        serving.prepare_demo()
    options = [f"--server.port={port}", f"--server.address={host}", *["--server.headless=true"] * (not browser)]
    os.execv(
        sys.executable, [sys.executable, "-m", "streamlit", "run", str(PROJECT / "dashboard" / "Home.py"), *options]
    )


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="worddeed")
    except (UserError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(1)
