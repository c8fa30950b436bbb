"""A pandas or polars frame, an Arrow table or a DuckDB relation, as a Table."""

import sys
from collections.abc import Sequence, Set
from typing import Any

lazy from pandas import DataFrame

from nprec_sql.core.database import Database
from nprec_sql.core.errors import UsageError
from nprec_sql.question.columns import unique_columns
from nprec_sql.reading.table import Table, described


class _ArrowStream:
    """Shows DuckDB only a frame's stream, which needs neither pyarrow nor a connection."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._frame.__arrow_c_stream__()


def _as_frame(baskets: Sequence[Any]) -> Any:
    """A list of baskets, as mlxtend takes them, is a column of lists. Any other list is left."""
    if baskets and all(isinstance(basket, list | tuple | Set) for basket in baskets):
        return DataFrame({"items": list(map(list, baskets))})
    return baskets


def open_frame(database: Database, frame: Any, layout: str | None) -> Table:
    frame = _as_frame(frame) if isinstance(frame, list | tuple) else frame
    pandas = sys.modules.get("pandas")
    frame = frame.collect() if type(frame).__name__ == "LazyFrame" else frame
    headers: list[str] = []
    if pandas and isinstance(frame, pandas.DataFrame):
        named = {name for name in frame.index.names if name is not None}
        is_labelled = not isinstance(frame.index, pandas.RangeIndex)
        if (named and named.isdisjoint(frame.columns)) or (
            is_labelled and layout in ("wide", "wide-items")
        ):
            frame = frame.reset_index()
        headers = [str(name).strip() for name in frame.columns]
        frame = frame.set_axis([column.name for column in unique_columns(headers)], axis=1)
        # DuckDB refuses a whole frame for one column of these types.
        foreign = frame.dtypes.astype(str).str.match("complex|period|interval|Sparse")
        frame = frame.astype(dict.fromkeys(frame.columns[foreign], "string"))
    elif hasattr(frame, "__arrow_c_stream__"):
        frame = _ArrowStream(frame)
    else:
        raise UsageError(
            "A source is a path, a list of paths or of baskets, a pandas or polars frame, "
            f"an Arrow table or a DuckDB relation, not {type(frame).__name__}."
        )
    database.connection.register("nprec_frame", frame)
    try:
        name = database.create("frame", database.macros.all_rows("nprec_frame"))
    finally:
        database.connection.unregister("nprec_frame")
    columns = described(database, name, headers)
    return Table("the frame", columns, database=database, name=name, is_stored=True)
