"""What rules and bundles say and do beyond the other verbs."""

from duckdb import DuckDBPyRelation

from nprec_sql.backends.base import Backend
from nprec_sql.core.vocabulary import FEWEST_BASKETS_TO_TELL
from nprec_sql.question.models import Models
from nprec_sql.question.options import FILTERS
from nprec_sql.question.question import Question
from nprec_sql.verbs.short_lists import too_few_baskets


def answer_with_sets(backend: Backend, question: Question, models: Models) -> DuckDBPyRelation:
    """`models` have counted the sets."""
    database, notes, verb = backend.database, backend.notes, question.verb
    [figures] = backend.records(models.probe("threshold_range"))
    lowest, highest = (f"{int(figures[name]):,}" for name in ("lowest", "highest"))
    least = lowest if lowest == highest else f"{lowest} to {highest}"
    if not question.flags("min_count", "min_support"):
        choice = "as chosen from the data. Set another with --min-count"
        notes.tell(f"Counted the sets that are in at least {least} baskets, {choice}.", again=True)
    if not models.settings.all and figures["fewest_baskets"] < FEWEST_BASKETS_TO_TELL:
        notes.warn(f"{too_few_baskets(models)} Whatever is above its expected count is listed.")
    is_fetched = "into" not in question.options
    table = backend.result(question, models.varied(sets_by_place=is_fetched), f"nprec_{verb}")
    if not database.size(table):
        notes.warn(_why_empty(question, least), again=True)
    if not is_fetched:
        return database.result_in(table)
    settings = models.settings
    side, size = ("_x", settings.max_size - 1) if verb == "rules" else ("", settings.max_size)
    result = database.connection.table(table)
    first_type = str(result.types[len(settings.segment)])
    select = models.statement(
        "verbs/set_lists",
        table=table,
        columns=result.columns,
        side=side,
        size=size,
        has_integers=settings.output_ids == "integer" or "INT" in first_type,
    )
    return database.result(select)


def _why_empty(question: Question, least: str) -> str:
    seeds = f" with {' or '.join(question.seeds[:5])}" if question.seeds else ""
    filters = question.without("min_count", "min_support").flags(*FILTERS)
    demands = f"is in {least} or more baskets" + (f" and meets {filters}" if filters else "")
    if "all" not in question.options:
        demands += " and says more than chance. Add --all to see those that say nothing new"
    return f"No rows: no {question.verb.removesuffix('s')}{seeds} {demands}."
