"""Several files as one Table, with their columns matched by name."""

from collections.abc import Collection

from nprec_sql.core.errors import DataError
from nprec_sql.question.columns import Column, unique_columns
from nprec_sql.question.names import normalised, usual_role
from nprec_sql.reading.table import Table, as_view


def stacked(tables: list[Table], wanted: Collection[str]) -> Table:
    def key(column: Column) -> str:
        return normalised(column.header) or column.name

    first = tables[0]
    for table in tables[1:]:
        differing = set(map(key, first.columns)) ^ set(map(key, table.columns))
        matter = {name for name in differing if usual_role(name) or name.isdecimal()}
        if matter := matter | (differing & set(map(normalised, wanted))):
            raise DataError(
                f"{first.title} and {table.title} cannot be read as one: only one of them has "
                f"the column {min(matter)}. Name only the interactions; titles go in --items."
            )
    headers = {key(c): c.header for table in reversed(tables) for c in table.columns}
    order = dict.fromkeys(key(column) for table in tables for column in table.columns)
    merged = dict(zip(order, unique_columns(headers[name] for name in order), strict=True))
    parts = []
    for number, table in enumerate(tables):
        own = {merged[key(column)].name: column.name for column in table.columns}
        if len(own) < len(table.columns):
            raise DataError(f"{table.title} has two columns of one name, so it must be read alone.")
        parts.append({"table": table.name, "number": number, "columns": own})
    numbered = next((c.name for c in first.settled.get("basket", []) if c.is_integer), None)
    select = first.database.sql("reading/union", parts=parts, numbered=numbered)
    title = f"{first.title} and others"
    union = as_view(first.database, title, select, [c.header for c in merged.values()])
    by_name = {column.name: column for column in union.columns}
    union.settled = {role: [by_name[c.name] for c in cs] for role, cs in first.settled.items()}
    union.has_header = first.has_header
    union.files = [file for table in tables for file in table.files]
    union.has_semicolons = any(table.has_semicolons for table in tables)
    union.is_union = True
    return union
