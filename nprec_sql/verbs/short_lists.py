"""Says why a result is empty or a list is short, and what to try."""

from nprec_sql.backends.base import Backend
from nprec_sql.core.vocabulary import CHANCE_MEASURES, FEWEST_BASKETS_TO_TELL
from nprec_sql.question.models import Models
from nprec_sql.question.options import FILTERS, flag
from nprec_sql.question.question import Question

_DEMANDS = dict.fromkeys(CHANCE_MEASURES, "more baskets in common than chance explains")
_DEMANDS["llr"] = "a lift above 1"


def why_empty(question: Question) -> str:
    if question.seeds == []:
        return "No rows: the list of items asked about is empty."
    seeds, demands = " or ".join((question.seeds or [])[:5]), _demands(question)
    if question.verb == "top":
        return f"No rows: no item {demands or 'meets the options'}."
    if demands:
        return f"No rows: no pair{f' with {seeds}' if seeds else ''} {demands}.{_advice(question)}"
    if sides := question.flags("x_where", "y_where", "then"):
        return f"No rows: under {sides}, {seeds or 'each item'} leads to no other item."
    holder = "tag" if question.by_content else "basket"
    return f"No rows: no {holder} has {f'{seeds} and another item' if seeds else 'two items'}."


def note_short_lists(backend: Backend, question: Question, models: Models, result: str) -> None:
    """For related and cart, whose `result` has some rows."""
    database, notes, k = backend.database, backend.notes, models.settings.k
    [scope] = backend.records(models.probe("list_scope"))
    if question.value("by") in CHANCE_MEASURES and scope["n_baskets"] < FEWEST_BASKETS_TO_TELL:
        kept = " Every pair above its expected count is listed." * (not models.settings.only_real)
        notes.warn(too_few_baskets(models) + kept)
    if models.settings.fallback:
        return
    [(full,)] = database.execute(database.macros.full_lists(result, k))
    n_lists = scope["n_segments" if question.verb == "cart" else "n_items"]
    if (short := n_lists - full) > 0:
        subject = "The list is" if n_lists == 1 else f"{short:,} of {n_lists:,} lists are"
        reason = _demands(question) or "ever met"
        notes.conclude(f"{subject} shorter than {k}: no other pair {reason}.{_advice(question)}")


def too_few_baskets(models: Models) -> str:
    where = "Some segments have" if models.settings.segment else "There are"
    return f"{where} under {FEWEST_BASKETS_TO_TELL} baskets, too few to tell a link from chance."


def _demands(question: Question) -> str:
    least = question.value("min_count")
    flags = [f"--min-count {least}"] * (least > 1)
    flags += [flag(name) for name in FILTERS if name in question.options.keys() - {"min_count"}]
    demands = [f"meets {' and '.join(flags)}"] if flags else []
    if question.verb in ("related", "cart") and question.value("by") in _DEMANDS:
        demands.append(f"has {_DEMANDS[question.value('by')]}")
    return " and ".join(demands)


def _advice(question: Question) -> str:
    if question.verb not in ("related", "cart") or "fallback" in question.options:
        return ""
    return " Add --fallback to fill lists with weaker links and bestsellers."
