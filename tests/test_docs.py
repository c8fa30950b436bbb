"""The docs' examples run and print what is shown, and the references match the code."""

import re
import runpy

import pytest

from nprec_sql.cli.app import COMMANDS, flags_of
from nprec_sql.core.vocabulary import DIALECTS, PAIR_MEASURES
from nprec_sql.question.options import EXPORT, LAYOUTS, flag
from nprec_sql.question.question import default_of
from tests.docs import BLOCK, check_or_update, run_examples
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# The engine suite runs the page on warehouses.
WITH_EXAMPLES = [
    page for page in PAGES if BLOCK.search(page.read_text("utf-8")) and page.stem != "warehouse"
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_examples(page, tmp_path, request):
    if page.stem == "movielens":
        (tmp_path / "ml-latest-small").symlink_to(
            request.getfixturevalue("datasets") / "movielens-small"
        )
    run_examples(page, tmp_path)


def test_the_tour(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert runpy.run_path("examples/tour.py")["charts"]["strongest pairs"].data


def table_row(*cells):
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


def taken_by(verbs):
    """The shorter of two ways to name them."""
    readers = [verb for verb in COMMANDS if verb not in ("sql", "macros")]
    missing = [verb for verb in readers if verb not in verbs]
    if len(missing) >= len(verbs) - 2:
        return ", ".join(verbs)
    others = "".join(f"; {verb}" for verb in verbs if verb not in readers)
    return (f"all but {', '.join(missing)}" if missing else "all") + others


def reference():
    lines = ["", "## Verbs", "", "| Verb | Answers |", "|---|---|"]
    lines += [
        f"| `{' '.join([name, *verb.arguments])}` | {verb.help} |"
        for name, verb in COMMANDS.items()
    ]
    groups = {}
    for verb in COMMANDS:
        for option in (EXPORT if verb == "sql" else flags_of(verb)).values():
            default = default_of(verb, option.name)
            default = ", ".join(map(str, default)) if isinstance(default, list) else default or ""
            spelling = f"{flag(option.name)} {option.metavar}".strip()
            groups.setdefault(option.group, {}).setdefault(
                (spelling, option.help, default), []
            ).append(verb)
    for group, rows in groups.items():
        lines += [
            "",
            f"## {group}",
            "",
            "| Flag | Meaning | Default | Verbs |",
            "|---|---|---|---|",
        ]
        lines += [
            table_row(f"`{name}`", text, default, taken_by(verbs))
            for (name, text, default), verbs in sorted(
                rows.items(), key=lambda row: row[0][0].split()[0]
            )
        ]
    return "\n".join(lines) + "\n"


def test_the_cli_reference_is_the_code():
    page = DOCS / "cli.md"
    check_or_update(page, re.match(r"(?s).*?-->\n", page.read_text("utf-8"))[0] + reference())


@pytest.mark.parametrize("verb", COMMANDS)
def test_help_shows_every_flag(nprec, verb, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    shown = nprec(verb, "--help-all").out
    assert [name for name in flags_of(verb) if flag(name) not in shown] == []


def test_the_usual_help_fits_a_screen_and_says_where_the_rest_is(nprec, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    shown = nprec("related", "--help").out
    assert len(shown.splitlines()) <= 40
    assert "--fallback" in shown
    assert "--help-all" in shown


@pytest.mark.parametrize(
    ("page", "names"), [("measures", PAIR_MEASURES), ("warehouse", DIALECTS), ("files", LAYOUTS)]
)
def test_every_name_is_documented(page, names):
    text = (DOCS / f"{page}.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
