"""Writes a result in each format."""

import csv
import gzip
import io
import re
import sys
from pathlib import Path
from typing import cast

from duckdb import DuckDBPyRelation

from nprec_sql.core.errors import DataError, UsageError, counted, listed
from nprec_sql.core.notes import Notes
from nprec_sql.core.render import Renderer
from nprec_sql.output.columns import ID_COLUMNS, SETS, column_types
from nprec_sql.output.files import is_stream, replacing, text_output
from nprec_sql.output.text import CONTROL
from nprec_sql.question.options import FORMATS
from nprec_sql.question.settings import DEFAULTS
lazy from nprec_sql.output.terminal import print_table
lazy from nprec_sql.output.workbook import write_workbook

_SUFFIXES = {"md": "markdown", "ndjson": "jsonl", "txt": "table", "pq": "parquet"}
# Ids such as -7 and @handle must join back, so only one that can call something is a formula.
_FORMULA_ID = r"(?s)^\s*(=|[-+@].*[(|!])"
_INERT_CELL = re.compile(rb"""'(?<![^,\t\n"]')\s*[-=+@]""")  # a ' that starts a cell


def format_for(target: Path | None, chosen: str | None) -> str:
    if target is None:
        if chosen in ("parquet", "xlsx") and sys.stdout.isatty():
            raise UsageError(f"--format {chosen} is not for a terminal. Add -o FILE.")
        return chosen or ("table" if sys.stdout.isatty() else "csv")
    suffix = Path(target.name.lower().removesuffix(".gz")).suffix[1:]
    implied = _SUFFIXES.get(suffix, suffix)
    if chosen or implied in FORMATS or is_stream(target):
        return chosen or (implied if implied in FORMATS else "csv")
    raise UsageError(
        f"Cannot tell a format from {target.name}. Add --format, one of {listed(FORMATS)}."
    )


def write(
    result: DuckDBPyRelation,
    target: Path | None,
    format_: str,
    as_lists: bool,
    separator: str | None = None,
) -> None:
    """`as_lists` gathers the rows of each item_x onto one line of JSON Lines."""
    sets = [name for name, type_ in column_types(result).items() if name in SETS and "[" in type_]
    if sets and format_ not in ("json", "jsonl", "parquet"):
        mark = separator or DEFAULTS.separator
        select = Renderer().statement("output/joined_sets", sets=sets, separator=mark)
        result = cast(DuckDBPyRelation, result.query("nprec_sets", select))
    if format_ == "table":
        with text_output(target) as stream:
            print_table(result, stream)
        return
    is_gzip = target is not None and target.suffix.lower() == ".gz"
    with replacing(target) as draft:
        if format_ == "xlsx":
            write_workbook(result, draft)
        else:
            _copy(
                result,
                format_,
                path=str(draft),
                gzip=is_gzip,
                for_terminal=target is None and sys.stdout.isatty(),
                as_lists=as_lists and format_ == "jsonl",
            )
        if format_ in ("csv", "tsv"):
            _note_inert_cells(draft, is_gzip)


def _copy(result: DuckDBPyRelation, format_: str, **how: str | bool) -> None:
    """The formats that DuckDB writes."""
    types = column_types(result)
    if list(types) != result.columns and format_ in ("json", "jsonl", "parquet"):
        raise DataError(
            f"Some column names differ only in case, which {format_} would lose. Use CSV."
        )
    # In a matrix the headers are ids too.
    headers = [re.sub(_FORMULA_ID, r"'\g<0>", name) for name in result.columns]
    header_line = io.StringIO()
    csv.writer(header_line, delimiter="\t" if format_ == "tsv" else ",").writerow(headers)
    statement = Renderer().statement(
        "output/copy",
        format=format_,
        types=types,
        headers=result.columns,
        header_line=header_line.getvalue()[:-2] if list(types) != headers else None,
        ids=ID_COLUMNS,
        formula_id=_FORMULA_ID,
        control=CONTROL,
        **how,
    )
    result.query("nprec_result", statement)


def _note_inert_cells(path: Path, is_gzip: bool) -> None:
    """Counted in the file, since a large result would be computed again to count them."""
    cells = 0
    with gzip.open(path) if is_gzip else path.open("rb") as file:
        while lines := file.read(1 << 20) + file.readline():
            cells += len(_INERT_CELL.findall(lines))
    if cells:
        Notes().warn(
            f"Put a ' before {counted(cells, 'cell')} that a spreadsheet would run as a formula. "
            "JSON, Parquet and xlsx keep such text exact."
        )
