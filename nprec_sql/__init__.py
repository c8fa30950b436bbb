"""Non-personalised recommendations, computed in SQL."""

from nprec_sql.core.errors import DataError, NprecError, UsageError
lazy from nprec_sql.interactions import Interactions  # so that exporting SQL needs no DuckDB
lazy from nprec_sql.verbs.export import macros, sql
lazy from nprec_sql.verbs.saving import write

__all__ = ["DataError", "Interactions", "NprecError", "UsageError", "macros", "sql", "write"]
