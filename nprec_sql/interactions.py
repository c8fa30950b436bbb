"""The Python interface, around which the CLI is a shell."""

import inspect
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from duckdb import DuckDBPyRelation

from nprec_sql.backends.base import Backend
from nprec_sql.backends.local import Local
from nprec_sql.core.database import Database, plain_errors
from nprec_sql.core.errors import UsageError
from nprec_sql.core.notes import Notes
from nprec_sql.question import parsing
from nprec_sql.question.options import (
    IN_WAREHOUSE,
    MACHINE,
    READING,
    SOURCE,
    TABULAR_VERBS,
    VERBS,
    OptionSet,
    parse_options,
)
from nprec_sql.question.question import Question, default_of
from nprec_sql.question.rules import check_rules
from nprec_sql.question.spelling import for_python, in_python
from nprec_sql.reading.files import paths_named, store_named
from nprec_sql.verbs.answer import answer
from nprec_sql.verbs.explanation import Explanation
from nprec_sql.verbs.targets import refuse_to_overwrite
lazy from nprec_sql.backends.store.engine import Stored
lazy from nprec_sql.backends.warehouse.engine import Warehouse
lazy from nprec_sql.backends.warehouse.session import Session
lazy from nprec_sql.verbs.evaluation.verb import evaluate
lazy from nprec_sql.verbs.profile import profile
lazy from nprec_sql.verbs.query import query
lazy from nprec_sql.verbs.report.charts import charts
lazy from nprec_sql.verbs.report.findings import gather
lazy from nprec_sql.verbs.report.page import write_report
lazy from nprec_sql.verbs.storing.building import build_store
lazy from nprec_sql.verbs.storing.updating import update_store

if TYPE_CHECKING:
    from nprec_sql.question import keywords


def options_of(verb: str) -> OptionSet:
    extra = IN_WAREHOUSE if verb in TABULAR_VERBS else READING if verb == "update" else {}
    return VERBS[verb] | extra


@cache
def _help_of(line: str) -> str:
    return in_python(line, {})


def _with_options[Method: Callable[..., Any]](method: Method) -> Method:
    """Spell out **options as the program runs, for help() and a notebook's completion."""
    verb = {"charts": "report"}.get(method.__name__, method.__name__)
    declared = SOURCE if verb == "__init__" else options_of(verb)
    signature = inspect.signature(method)
    own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
    options = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default_of(verb, name))
        for name in declared
    ]
    method.__signature__ = signature.replace(parameters=own + options)  # type: ignore[attr-defined]
    lines = [f"{name}: {_help_of(option.help)}" for name, option in declared.items()]
    method.__doc__ = "\n".join([method.__doc__ or "", "", *lines])
    return for_python(method)


class Interactions:
    """Who bought, watched or rated what.

    `source` is a path, a glob or a list of them; a pandas or polars frame, an Arrow table or a
    DuckDB relation; a list of baskets, each a list of items; or a file written by `build`. With a
    DB-API connection or a SparkSession as `connection`, it is the name of a table there.

    Options have the CLI's names. Those that describe the data may be given here or to a verb.
    Threads may share the object; their questions are answered one at a time.
    """

    # The CLI asks one question, so it reads files in place rather than keeping a copy.
    _keeps_copies = True

    @_with_options
    def __init__(
        self,
        source: Any,
        *,
        connection: Any = None,
        dialect: str | None = None,
        **options: "Unpack[keywords.Source]",
    ) -> None:
        self._source = source
        self._options = parse_options(SOURCE, options, "Interactions")
        self._lock = threading.RLock()
        with plain_errors(), ExitStack() as on_failure:
            self._database = Database(**{name: self._options.get(name) for name in MACHINE})
            on_failure.callback(self.close)
            self._backend = self._open(connection, dialect)
            on_failure.pop_all()

    @_with_options
    def related(self, *ids: Any, **options: "Unpack[keywords.Related]") -> DuckDBPyRelation:
        """The best k companions of these items, or of every item."""
        return self._answer("related", ids, options)

    @_with_options
    def top(self, **options: "Unpack[keywords.Top]") -> DuckDBPyRelation:
        """The best k items, overall or per segment."""
        return self._answer("top", (), options)

    @_with_options
    def cart(self, *ids: Any, **options: "Unpack[keywords.Cart]") -> DuckDBPyRelation:
        """What to add to a cart: scores summed over its items."""
        return self._answer("cart", ids, options)

    @_with_options
    def rules(self, *ids: Any, **options: "Unpack[keywords.Rules]") -> DuckDBPyRelation:
        """If a basket holds these, it holds that. With items, the rules that name one."""
        return self._answer("rules", ids, options)

    @_with_options
    def bundles(self, *ids: Any, **options: "Unpack[keywords.Bundles]") -> DuckDBPyRelation:
        """Sets of items that go together, each once. With items, the bundles that hold one."""
        return self._answer("bundles", ids, options)

    @_with_options
    def pairs(self, *ids: Any, **options: "Unpack[keywords.Pairs]") -> DuckDBPyRelation:
        """Each ordered pair, with all its counts and measures."""
        return self._answer("pairs", ids, options)

    @_with_options
    def matrix(self, *ids: Any, **options: "Unpack[keywords.Matrix]") -> DuckDBPyRelation:
        """The item × item matrix of one measure, with x in rows."""
        return self._answer("matrix", ids, options)

    @_with_options
    def explain(self, x: Any, y: Any, **options: "Unpack[keywords.Explain]") -> Explanation:
        """The 2×2 table of x and y, each formula with its numbers, and a verdict.

        x is an item, or a list of them for a longer rule.
        """
        xs, ys = (parsing.item_ids([side]) or [] for side in (x, y))
        if len(ys) != 1 or ys[0] in xs:
            raise UsageError("explain needs two different items: one y, which is not among x.")
        with self._asking("explain", (x, y), options) as question:
            return Explanation(answer(self._backend, question), question.settings())

    @_with_options
    def profile(self, **options: "Unpack[keywords.Profile]") -> DuckDBPyRelation:
        """What was read, what was left out, and what a run will cost."""
        with self._asking("profile", (), options) as question:
            return profile(self._backend, question)

    @_with_options
    def evaluate(self, **options: "Unpack[keywords.Evaluate]") -> DuckDBPyRelation:
        """Hold-out quality of each measure, beside bestsellers."""
        with self._asking("evaluate", (), options) as question:
            return evaluate(self._local(question), question)

    @_with_options
    def query(
        self, sql: str | None = None, **options: "Unpack[keywords.Query]"
    ) -> DuckDBPyRelation:
        """Your own SQL over views of the counts and scores. With no SQL, it lists the views."""
        with self._asking("query", (), options) as question:
            return query(self._local(question), question, sql)

    @_with_options
    def report(self, output: str | Path, **options: "Unpack[keywords.Report]") -> Path:
        """Write one offline page to explore and share."""
        with self._asking("report", (), options) as question:
            refuse_to_overwrite(Path(output), self._source, question.options)
            return write_report(self._local(question), question, Path(output))

    @_with_options
    def charts(self, **options: "Unpack[keywords.Report]") -> dict[str, Any]:
        """The report's charts, as Plotly figures by name."""
        with self._asking("report", (), options) as question:
            return charts(gather(self._local(question), question))

    @_with_options
    def build(self, output: str | Path, **options: "Unpack[keywords.Build]") -> Path:
        """Store the data and its counts in a DuckDB file that every verb accepts as its source."""
        with self._asking("build", (), options) as question:
            refuse_to_overwrite(Path(output), self._source, question.options)
            return build_store(self._local(question), question, self._source, Path(output))

    @_with_options
    def update(self, new: Any = None, **options: "Unpack[keywords.Update]") -> int:
        """Add, correct or delete rows of a stored database. Returns how many were new."""
        given = parse_options(options_of("update"), options, "update")
        with self._lock, plain_errors():
            return update_store(self._backend, new, given)

    def close(self) -> None:
        """Free the memory and the temporary files now. Earlier results can no longer be read."""
        with self._lock:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self, connection: Any, dialect: str | None) -> Backend:
        parts = self._database, Notes(), self._options
        if connection is not None:
            return Warehouse(*parts, self._source, Session(connection, dialect))
        if dialect is not None:
            raise UsageError("dialect needs a connection.")
        if path := store_named(self._source):
            return Stored(*parts, path)
        return Local(*parts).read(self._source, self._keeps_copies)

    def _answer(
        self, verb: str, ids: tuple[Any, ...], options: Mapping[str, Any]
    ) -> DuckDBPyRelation:
        if not ids and verb != "top":
            self._refuse_ids_for_catalogue(verb, options.get("items"))
        with self._asking(verb, ids, options) as question:
            return answer(self._backend, question)

    def _refuse_ids_for_catalogue(self, verb: str, items: Any) -> None:
        is_one = isinstance(items, str) and items.isdigit() and isinstance(self._backend, Local)
        is_list = isinstance(items, list | tuple | set) or getattr(items, "ndim", None) == 1
        ids = parsing.item_ids([items]) if is_list or is_one or type(items) is int else None
        if ids and not any(parsing.DATA_FILE.fullmatch(it) or paths_named(it) for it in ids[:3]):
            call = f"{verb}({', '.join(map(repr, ids[:3]))})"
            raise UsageError(
                f"--items is the catalogue. The items to ask about come first: {call}."
            )

    @contextmanager
    def _asking(
        self, verb: str, ids: tuple[Any, ...], options: Mapping[str, Any]
    ) -> Iterator[Question]:
        declared = options_of(verb)
        asked = parse_options(declared, options, verb)
        standing = {name: value for name, value in self._options.items() if name in declared}
        if "where" in asked and "where" in standing:
            asked["where"] = f"({standing['where']}\n) and ({asked['where']}\n)"
        with self._lock, plain_errors(), self._backend.asked(standing | asked) as complete:
            question = Question(verb, parsing.item_ids(ids), complete)
            check_rules(question, asked)
            yield question

    def _local(self, question: Question) -> Local:
        if not isinstance(self._backend, Local):
            raise UsageError(f"{question.verb} runs only on files and frames, not in a warehouse.")
        return self._backend
