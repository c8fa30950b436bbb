"""The nprec command: its verbs and flags, built from the declared options."""

import inspect
import logging
import sys
from collections.abc import Callable
from typing import Any, NamedTuple
lazy from importlib.metadata import version as installed

import typer
from typer.core import TyperCommand, TyperGroup

from nprec_sql.cli import commands
from nprec_sql.core.errors import NprecError
from nprec_sql.core.notes import logger
from nprec_sql.output.text import printable
from nprec_sql.question.options import (
    EXPORT,
    MACHINE,
    OUTPUT,
    READING,
    TABULAR_VERBS,
    VERBS,
    WAREHOUSE,
    Option,
    OptionSet,
    flag,
)
from nprec_sql.question.question import default_of

_SOURCE = "A file, a glob or a folder; - for stdin; or with --db, a table."

# --help shows these and the group Options. --help-all shows every option.
_USUAL = ("basket", "item", "fallback", "only_real", "max_size", "min_confidence", "all")


class Verb(NamedTuple):
    help: str
    panel: str
    # Each argument's name and help. A name ends in ... if it repeats, and is in [] if optional.
    arguments: dict[str, str]


_ONE, _MANY = {"SOURCE": _SOURCE}, {"SOURCE...": _SOURCE}

# fmt: off
COMMANDS = {
    "related": Verb("What goes with these items, or with every item.", "Recommend",
                    _ONE | {"[ITEM]...": "Ids of items. With none, every item gets a list."}),
    "top": Verb("The bestselling or best-rated items, overall or per segment.", "Recommend", _MANY),
    "cart": Verb("What to add to a cart: scores summed over its items.", "Recommend",
                 _ONE | {"ITEM...": "The ids of the items in the cart."}),
    "rules": Verb("Association rules: baskets with these items tend to hold that one.", "Recommend",
                  _ONE | {"[ITEM]...": "Only the rules that name one of these items."}),
    "bundles": Verb("Sets of items that go together, each once.", "Recommend",
                    _ONE | {"[ITEM]...": "Only the bundles that hold one of these items."}),
    "explain": Verb("Whether x and y go together, with the counts and formulas.", "Understand",
                    _ONE | {"X...": "The item in hand, or several for a longer rule.",
                            "Y": "The item to recommend with them."}),
    "pairs": Verb("Each ordered pair, with all its counts and measures.", "Understand",
                  _ONE | {"[ITEM]...": "Only the pairs of these items."}),
    "matrix": Verb("The item × item matrix of one measure, with x in rows.", "Understand",
                   _ONE | {"[ITEM]...": "Only these rows and columns."}),
    "profile": Verb("What was read, what was left out, and what a run will cost.", "Understand",
                    _MANY),
    "evaluate": Verb("Which measure best predicts your held-out baskets.", "Understand", _MANY),
    "report": Verb("One offline page to explore and share.", "Explore", _MANY),
    "query": Verb("Your own SQL over views of the counts and scores.", "Explore",
                  _ONE | {"[SQL]": "A select. With none, the views are listed."}),
    "build": Verb("Store the data and its counts in a DuckDB file that every verb accepts.",
                  "Explore", _MANY),
    "update": Verb("Add, correct or delete stored rows, all or nothing.", "Explore",
                   {"DATABASE": "A file that build wrote.", "[SOURCE]...": "The batch of rows."}),
    "sql": Verb("A verb's SQL for a warehouse, with that verb's own flags. It needs no data.",
                "Take the SQL away",
                {"VERB": f"One of {', '.join(TABULAR_VERBS)}.", "[ITEM]...": "The verb's items."}),
    "macros": Verb("A script of table macros for any DuckDB client.", "Take the SQL away", {}),
}
# fmt: on


def flags_of(name: str, exported_verb: str = "related") -> OptionSet:
    to_file = {"output": OUTPUT["output"]}
    if name == "macros":
        return to_file
    if name == "sql":
        return EXPORT | VERBS[exported_verb] | to_file
    output = {} if name == "update" else to_file if name in ("build", "report") else OUTPUT
    remote = {"db": WAREHOUSE["db"]} if name == "profile" else {}
    remote = WAREHOUSE if name in TABULAR_VERBS else remote
    return VERBS[name] | output | READING | remote | MACHINE


class _PlainHelp:
    """Python's types are noise in the help, and <bool> suggests that a switch takes a value."""

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        for parameter in self.get_params(ctx):
            parameter.display_type = lambda ctx: None
        super().format_help(ctx, formatter)  # type: ignore[misc]


class _Group(_PlainHelp, TyperGroup):
    pass


class _Command(_PlainHelp, TyperCommand):
    """Values stay as typed, for nprec's own parsers: Typer's import pydantic, in 40 ms."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for parameter in self.params:
            parameter.process_value = lambda ctx, value: value  # type: ignore[method-assign]


def _argument(spelling: str, help_: str) -> inspect.Parameter:
    default = None if spelling.startswith("[") else ...
    return inspect.Parameter(
        "given_" + spelling.strip("[].").lower(),
        inspect.Parameter.KEYWORD_ONLY,
        annotation=list[str] if spelling.endswith("...") else str,
        default=typer.Argument(
            default, metavar=spelling.strip("[]."), help=help_, show_default=False
        ),
    )


def _is_usual(option: Option) -> bool:
    return option.group == "Options" or option.name in _USUAL


def _option(verb: str, option: Option, is_brief: bool) -> inspect.Parameter:
    spellings = {"output": ["-o", "--output"], "k": ["-k", "--k"]}
    if option.has_no:
        spellings[option.name] = [f"{flag(option.name)}/{flag(f'no_{option.name}')}"]
    default = default_of(verb, option.name)
    shown = ", ".join(map(str, default)) if isinstance(default, list) else str(default or "")
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=list[str] if option.repeats else str if option.metavar else bool,
        default=typer.Option(
            None,
            *spellings.get(option.name, [flag(option.name)]),
            metavar=option.metavar or None,
            help=option.help + (f" Default: {shown}." if shown else ""),
            show_default=False,
            rich_help_panel=None if is_brief else option.group,
            hidden=is_brief and not _is_usual(option),
        ),
    )


def _command(name: str, exported_verb: str, is_brief: bool) -> Callable[..., None]:
    arguments = [_argument(*entry) for entry in COMMANDS[name].arguments.items()]

    def run(**values: Any) -> None:
        words: list[str] = []
        for argument, spelling in zip(arguments, COMMANDS[name].arguments, strict=True):
            value = values.pop(argument.name)
            if not value and not spelling.startswith("["):
                raise typer.BadParameter(f"{name} needs {spelling.strip('.')}.")
            words += [value] if isinstance(value, str) else value or []
        commands.run(name, words, values)

    verb = exported_verb if name == "sql" else name
    options = [_option(verb, it, is_brief) for it in flags_of(name, exported_verb).values()]
    run.__signature__ = inspect.Signature(arguments + options)  # type: ignore[attr-defined]
    return run


def _more_help(options: OptionSet) -> str | None:
    groups = [it.group.split(" (")[0].lower() for it in options.values() if not _is_usual(it)]
    return f"--help-all adds: {'; '.join(dict.fromkeys(groups))}." if groups else None


def build_app(words: list[str]) -> typer.Typer:
    """Only the verb that was asked for is built, and help only if it was, which starts faster."""
    help_flags = ["--help-all"] if "--help-all" in words else ["-h", "--help"]
    wants_help = not words or any(word in words for word in help_flags)
    is_brief = wants_help and "--help-all" not in words
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="rich" if wants_help else None,
        context_settings={"help_option_names": help_flags if wants_help else []},
    )
    is_verb = bool(words) and words[0] in COMMANDS
    app.callback(invoke_without_command=True)((lambda: None) if is_verb else _top_level)
    exported_verb = next((word for word in words[1:] if word in TABULAR_VERBS), "related")
    for name in words[:1] if is_verb else COMMANDS:
        verb = COMMANDS[name]
        more = _more_help(flags_of(name, exported_verb)) if is_brief else None
        register = app.command(
            name, cls=_Command, help=verb.help, epilog=more, rich_help_panel=verb.panel
        )
        register(_command(name, exported_verb, is_brief))
    return app


def _top_level(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """Non-personalised recommendations, computed in SQL.

    Start with a file that has a row for each item of each order: nprec related orders.csv
    """
    if version:
        print(f"nprec-sql {installed('nprec-sql')}")


class _Stderr(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.last_words: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = vars(record)["with_flags"]
        if hasattr(record, "comes_last"):
            self.last_words.append(message)
        else:
            print(printable(message), file=sys.stderr)


def run(words: list[str]) -> int:
    """Run a command line, and return its exit code."""
    handler = _Stderr()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        build_app(words)(args=words, prog_name="nprec")
    except NprecError as error:
        print(f"Error: {printable(error.args[0])}", file=sys.stderr)
        return error.exit_code
    except SystemExit as stop:
        hint = (
            [f"See nprec {words[0]} --help." if words[0] in COMMANDS else "See nprec --help."]
            if stop.code == 2 and words
            else []
        )
        for message in hint if stop.code else handler.last_words:
            print(message, file=sys.stderr)
        return int(stop.code or 0)
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
    return 0
