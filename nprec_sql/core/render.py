"""Renders the templates in sql/, standing in for dbt's ref(), var(), config() and dispatch()."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from textwrap import indent
from types import SimpleNamespace
from typing import Any, NoReturn

import jinja2

from nprec_sql.core.errors import UsageError
from nprec_sql.core.vocabulary import SHARED_VARS

# Given a model's name and its select, builds a table and returns the table's name.
Stage = Callable[[str, str], str]

_FILES = jinja2.PackageLoader("nprec_sql_templates", "")


@cache
def _template_names() -> list[str]:
    return _FILES.list_templates()


def _joined_macros(name: str) -> tuple[str, str, None] | None:
    """All of macros/ as one template, since they call one another across files, as in dbt."""
    if name != "macros":
        return None
    paths = [path for path in _template_names() if Path(path).parent.name == "macros"]
    source = "\n".join(_FILES.get_source(_environment(), path)[0] for path in paths)
    return source, f"macros of {__file__}", None  # so that each installation caches its own


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FunctionLoader(_joined_macros), _FILES]),
        extensions=["jinja2.ext.do"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern="nprec-%s.cache"),
    )


@cache
def _model_paths() -> dict[str, str]:
    return {Path(path).stem: path for path in _template_names() if path.startswith("models/")}


def _refuse(message: str) -> NoReturn:
    raise UsageError(message)


@dataclass
class Step:
    """A rendered model. With no select, it is a table that exists."""

    name: str = ""
    select: str = ""
    is_table: bool = False
    parents: list[Step] = field(default_factory=list)

    def ancestors(self, seen: set[str]) -> Iterator[Step]:
        """The CTEs that it needs, each after those that it reads."""
        for parent in self.parents:
            if parent.select and parent.name not in seen:
                seen.add(parent.name)
                yield from parent.ancestors(seen)
                yield parent


class Renderer:
    """The SQL for one set of vars, none of which ever changes.

    A model resolves to its stand-in, or to a table that `stage` builds, or else to a CTE.
    """

    def __init__(
        self,
        variables: Mapping[str, Any] | None = None,
        dialect: str = "duckdb",
        stand_ins: Mapping[str, str] | None = None,
        stage: Stage | None = None,
        prefix: str = "nprec_",
    ) -> None:
        self.dialect = dialect
        self._variables = {**SHARED_VARS, **(variables or {})}
        self._stand_ins = dict(stand_ins or {})
        self._stage = stage
        self._prefix = prefix
        self._steps = {model: Step(table) for model, table in self._stand_ins.items()}
        self._rendering = [Step()]  # innermost last
        dbt = {
            "var": self._variables.__getitem__,
            "ref": self.ref,
            "config": self._config,
            "adapter": SimpleNamespace(dispatch=self._dispatch),
            "modules": SimpleNamespace(datetime=datetime),
            "target": SimpleNamespace(type=dialect),
            "exceptions": SimpleNamespace(raise_compiler_error=_refuse),
        }
        self.macros: Any = _environment().get_template("macros").make_module(dbt)
        self._context = {**vars(self.macros), **dbt}

    def ref(self, model: str) -> str:
        if model not in self._steps:
            self._steps[model] = self._resolve(model)
        self._rendering[-1].parents.append(self._steps[model])
        return self._steps[model].name

    def select(self, model: str) -> str:
        """One statement: the model, after the CTEs that it needs."""
        if model in self._stand_ins:
            return str(self.macros.all_rows(self._stand_ins[model]))
        return self._with_ctes(self._render_model(model))

    def probe(self, macro: str, /, *arguments: Any) -> str:
        """The same for a macro of sql/macros/ that is a whole select."""
        return self._composed(getattr(self.macros, macro), *arguments)

    def statement(self, name: str, /, **context: Any) -> str:
        """The same for a template of sql/duckdb/. One that uses ref() has no `with` of its own."""
        template = _environment().get_template(f"duckdb/{name}.sql")
        return self._composed(template.render, self._context, **context)

    def statements(self, name: str) -> Any:
        """A file of sql/duckdb/ that holds several short statements, each as a macro."""
        module = _environment().get_template(f"duckdb/{name}.sql").make_module(self._context)
        macros = {name: macro for name, macro in vars(module).items() if callable(macro)}
        return SimpleNamespace(**{name: partial(self._composed, macros[name]) for name in macros})

    def _dispatch(self, primitive: str, package: str) -> Any:
        return getattr(self.macros, f"default__{primitive}")

    def _config(self, materialized: str = "ephemeral", enabled: bool = True) -> str:
        self._rendering[-1].is_table = materialized != "ephemeral"
        return ""

    def _render(self, write: Callable[..., str], /, *arguments: Any, **named: Any) -> Step:
        step = Step()
        self._rendering.append(step)
        try:
            step.select = write(*arguments, **named).strip()
        finally:
            self._rendering.pop()
        return step

    def _render_model(self, model: str) -> Step:
        return self._render(
            _environment().get_template(_model_paths()[model]).render, self._context
        )

    def _composed(self, write: Callable[..., str], /, *arguments: Any, **named: Any) -> str:
        return self._with_ctes(self._render(write, *arguments, **named))

    def _resolve(self, model: str) -> Step:
        step = self._render_model(model)
        step.name = model.replace("nprec_", self._prefix, 1)
        if step.is_table and self._stage:
            return Step(self._stage(step.name, self._with_ctes(step)))
        return step

    def _with_ctes(self, final: Step) -> str:
        if not (steps := list(final.ancestors(seen=set()))):
            return final.select
        # Indenting would change a user's id or condition that has a line break in it.
        margin = "" if "\\n" in repr(self._variables) else "    "
        ctes = [f"{step.name} as (\n{indent(step.select, margin)}\n)" for step in steps]
        return "with " + ",\n\n".join(ctes) + "\n\n" + final.select
