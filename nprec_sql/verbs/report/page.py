"""Writes the page: its data, its scripts and Plotly, in one file."""

import gzip
import json
from base64 import b64encode
from contextlib import suppress
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from typing import Any

import jinja2

from nprec_sql.backends.local import Local
from nprec_sql.core.errors import DataError
from nprec_sql.core.vocabulary import FEWEST_BASKETS_TO_TELL
from nprec_sql.output.files import text_output
from nprec_sql.question.options import OPTIONS, flag
from nprec_sql.question.parsing import DATA_FILE
from nprec_sql.question.question import Question
from nprec_sql.verbs.inputs import prepare
from nprec_sql.verbs.profile import profile_lines
from nprec_sql.verbs.report.charts import plotly_script, specs
from nprec_sql.verbs.report.findings import (
    MOST_SEGMENTS,
    Findings,
    as_verb,
    best_bundles,
    gather,
    shipped_lists,
)

MOST_ITEMS = 100_000
# These bound the file. The first is also few enough for one sheet of a workbook.
MOST_SHIPPED_ENTRIES = 1_000_000
MOST_OTHER_ENTRIES = 200_000


def write_report(backend: Local, question: Question, target: Path) -> Path:
    plotly = plotly_script()  # first, as Plotly may not be installed
    findings = gather(backend, question)
    if findings.n_segments > MOST_SEGMENTS:
        shown = f"the {MOST_SEGMENTS} largest of {findings.n_segments:,} segments"
        backend.notes.warn(f"The page shows {shown}.")
    try:
        bundles, refusal = best_bundles(backend, question, findings.items), None
    except DataError as error:
        bundles, refusal = [], str(error)
        backend.notes.warn(f"The page has no bundles. {error}")
    data = _lists_and_items(backend, question, findings)
    data["bundles"] = json.dumps({"bundles": bundles, "refusal": refusal})
    data["about"] = json.dumps(_about(backend, question, findings))
    web = files(__package__) / "web"
    page = jinja2.Template(web.joinpath("page.html").read_text("utf-8"), autoescape=True).render(
        title=Path(backend.source.table.title).name,
        # Packed, the data is a third of the size, and no name in it can end its script element.
        data={
            name: b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()
            for name, text in data.items()
        },
        read=lambda name: web.joinpath(name).read_text("utf-8"),
        plotly=plotly,
    )
    with text_output(target) as file:
        file.write(page)
    backend.notes.tell(f"Wrote {target} ({len(page) / 1e6:.1f} MB).", again=True)
    return target


def _lists_and_items(backend: Local, question: Question, findings: Findings) -> dict[str, str]:
    """As JSON, by name."""
    database, items, segments = backend.database, findings.items, list(findings.top)
    statements, tables = database.statements("verbs/report/page_data"), dict(findings.lists)
    if "segment" in question.options:
        tables["segments"] = shipped_lists(backend, question.without(verb="related"))
    data, kept = {}, []
    for name, table in tables.items():
        most = (
            MOST_SHIPPED_ENTRIES if name in (findings.ranked_by, "segments") else MOST_OTHER_ENTRIES
        )
        select = statements.kept_entries(table, items, segments, MOST_ITEMS, most)
        kept.append(database.create("entries", select))
        [(data[name],)] = database.execute(
            statements.lists_as_json(kept[-1], table, items, segments)
        )
    named = [row["place"] for rows in findings.top.values() for row in rows]
    [(data["items"],)] = database.execute(statements.items_as_json(items, kept, named, MOST_ITEMS))
    return data


def _about(backend: Local, question: Question, findings: Findings) -> dict[str, Any]:
    of_rows, period = as_verb("profile", question), None
    with suppress(DataError):  # times that cannot be read matter to no list
        models = prepare(backend, of_rows, "time").models
        if models.settings.time:
            [period] = backend.database.execute(models.statements("verbs/report/tables").period())
    profile = takewhile(lambda line: line[0] != "cost", profile_lines(backend, of_rows))
    related = question.without(verb="related")
    options = {name: related.value(name) for name in ("k", "min_count")} | question.options
    return {
        "profile": list(profile),
        "period": period,
        "options": [
            (name, _shown(value), flag(name), OPTIONS[name].help)
            for name, value in options.items()
            if OPTIONS[name].stage
        ],
        "rankedBy": findings.ranked_by,
        "measures": list(findings.lists),
        "fewestBaskets": FEWEST_BASKETS_TO_TELL,
        "nItems": backend.database.size(findings.items),
        "nSegments": findings.n_segments,
        "top": list(findings.top.items()),
        "charts": specs(findings),
    }


def _shown(value: Any) -> Any:
    """An option's value. The page is passed around, so a file goes without its folder."""
    if isinstance(value, list):
        return [_shown(part) for part in value]
    if isinstance(value, str):
        return Path(value).name if DATA_FILE.fullmatch(value) else value
    return value if isinstance(value, int | float) else "a table"
