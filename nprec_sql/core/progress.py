"""A progress bar on stderr, for long work on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress

_LONG_NS = 3e9


@contextmanager
def progress(title: str, total_ns: float) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the estimated nanoseconds of each piece of work done."""
    if total_ns < _LONG_NS or not sys.stderr.isatty():
        yield lambda done: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total_ns)
        yield lambda done: bar.advance(task, done)
