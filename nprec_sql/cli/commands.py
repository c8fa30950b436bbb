"""What each command line does, once it is parsed: ask Interactions, and write the result."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import nprec_sql
from nprec_sql.core.database import plain_errors
from nprec_sql.core.errors import UsageError
from nprec_sql.interactions import Interactions
from nprec_sql.output.files import text_output
from nprec_sql.output.formats import format_for, write
from nprec_sql.question.options import COLUMNS, MACHINE, OUTPUT, READING, SET_VERBS, parse_options
from nprec_sql.verbs.explanation import Explanation
from nprec_sql.verbs.targets import refuse_to_overwrite
lazy from nprec_sql.backends.warehouse.connecting import connect

_TAKE_ITEMS = ("related", "cart", "pairs", "matrix", *SET_VERBS)


class _AskedOnce(Interactions):
    _keeps_copies = False


def run(verb: str, words: list[str], flags: dict[str, Any]) -> None:
    options = {name: value for name, value in flags.items() if value not in (None, (), [])}
    output = parse_options(OUTPUT, {name: options.pop(name, None) for name in OUTPUT}, verb)
    target = None if output.get("output", "-") == "-" else Path(output["output"])
    with _quiet_if_the_pipe_closes(), plain_errors():
        if verb == "macros":
            _write_text(nprec_sql.macros(), target)
        elif verb == "sql":
            _write_text(nprec_sql.sql(*words, **options), target)
        elif verb == "update":
            machine = {name: options.pop(name, None) for name in MACHINE}
            with _AskedOnce(words[0], **machine) as stored:
                stored.update(words[1:] or None, **options)
        else:
            _ask(verb, words, options, target, output.get("format"))


def _ask(
    verb: str, words: list[str], options: dict[str, Any], target: Path | None, chosen: str | None
) -> None:
    sources, arguments = _sources_and_arguments(verb, words, "db" in options)
    makes_a_file = verb in ("build", "report")
    if makes_a_file and not target:
        raise UsageError(f"{verb} needs -o FILE.{'duckdb' if verb == 'build' else 'html'}")
    if "into" in options and (target or chosen):
        raise UsageError(
            "--into leaves the result in the warehouse, so -o and --format do not apply."
        )
    is_lesson = verb == "explain" and not chosen and (not target or target.suffix == ".txt")
    format_ = "table" if makes_a_file or is_lesson else format_for(target, chosen)
    if target:
        refuse_to_overwrite(target, sources, options)
    # The layout and the header are found by the columns' names, so those go to the source too.
    about_source = {name: options.pop(name, None) for name in READING | MACHINE}
    about_source |= {name: options.get(name) for name in [*COLUMNS, "separator"]}
    with ExitStack() as stack:
        if url := options.pop("db", None):
            about_source["connection"] = stack.enter_context(connect(url, "into" in options))
        shop = stack.enter_context(
            _AskedOnce(sources[0] if len(sources) == 1 else sources, **about_source)
        )
        result = getattr(shop, verb)(*([target] if makes_a_file else arguments), **options)
        if isinstance(result, Explanation) and format_ == "table":
            _write_text(f"{result}\n", target)
        elif not makes_a_file and "into" not in options:
            rows = result.relation if isinstance(result, Explanation) else result
            write(
                rows,
                target,
                format_,
                verb == "related" and "compact" not in options,
                options.get("separator"),
            )


def _sources_and_arguments(
    verb: str, words: list[str], in_warehouse: bool
) -> tuple[list[str], list[Any]]:
    """A shell expands *.csv into several words, which are more sources and not items."""
    if verb not in (*_TAKE_ITEMS, "explain", "query"):
        return words, []
    if verb == "explain":
        return words[:1], [words[1:-1], words[-1]]
    count = 1
    while verb in _TAKE_ITEMS and not in_warehouse and count < len(words):
        if not (Path(words[count]).suffix and os.path.isfile(words[count])):  # noqa: PTH113
            break
        count += 1
    return words[:count], words[count:]


def _write_text(text: str, target: Path | None) -> None:
    with text_output(target) as stream:
        stream.write(text)


@contextmanager
def _quiet_if_the_pipe_closes() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # Python would try again, and complain, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
