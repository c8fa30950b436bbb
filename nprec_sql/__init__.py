"""Non-personalised recommendations, computed in SQL."""

from typing import TYPE_CHECKING, Any

from nprec_sql.errors import DataError, NprecError, UsageError
from nprec_sql.export import macros, sql

if TYPE_CHECKING:
    from nprec_sql.interactions import Interactions

__all__ = ["DataError", "Interactions", "NprecError", "UsageError", "macros", "sql"]


def __getattr__(name: str) -> Any:
    # Exporting SQL needs no DuckDB, so the class that does is imported on first use.
    if name == "Interactions":
        from nprec_sql.interactions import Interactions

        return Interactions
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
