"""ZetaSQL, the analyser behind BigQuery, as a DB-API connection. It is not the service."""

from zetasql.api import CatalogBuilder, PreparedQuery, TableBuilder, create_table_content
from zetasql.types import (
    AnalyzerOptions,
    LanguageOptions,
    ProductMode,
    TypeKind,
    ZetaSQLBuiltinFunctionOptions,
)

KINDS = {"integer": TypeKind.TYPE_INT64, "double": TypeKind.TYPE_DOUBLE}


class BigQueryAnalyser:
    def __init__(self):
        self.language = LanguageOptions.maximum_features()
        self.language.product_mode = ProductMode.PRODUCT_EXTERNAL
        self.tables, self.contents = [], {}

    def load(self, name, kinds, rows):
        table = TableBuilder(name)
        for column, kind in kinds.items():
            table.add_column(column, KINDS.get(kind, TypeKind.TYPE_STRING))
        self.tables.append(table.build())
        self.contents[name] = create_table_content(rows)

    def cursor(self):
        return self

    def execute(self, statement):
        functions = ZetaSQLBuiltinFunctionOptions(language_options=self.language)
        catalog = CatalogBuilder("shop").with_builtin_functions(functions)
        for table in self.tables:
            catalog.add_table(table)
        options = AnalyzerOptions(language_options=self.language, default_timezone="UTC")
        builder = PreparedQuery.builder().set_sql(statement).set_analyzer_options(options)
        with (
            builder.set_catalog(catalog.build()).set_table_content(self.contents).prepare() as query
        ):
            self.description = [(column.name,) for column in query.columns]
            table = query.execute().content.table_data
        self.rows = [[_value(cell) for cell in row.cell] for row in (table.row if table else [])]

    def fetchall(self):
        return self.rows


def _value(cell):
    message = cell.to_proto()
    kind = message.WhichOneof("value")
    return getattr(message, kind) if kind else None
