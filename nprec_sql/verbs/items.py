"""Checks the items that a question names against those that its inputs hold."""

from collections.abc import Sequence
from unicodedata import normalize

from nprec_sql.backends.base import Backend
from nprec_sql.core.errors import DataError, UsageError, listed
from nprec_sql.question.binding import bind
from nprec_sql.question.models import Models
from nprec_sql.question.question import Question
from nprec_sql.reading.exclusions import typed_ids
from nprec_sql.verbs.inputs import Inputs

# No more ids than this leave a warehouse, to be searched for likenesses.
_MOST_COMPARED_IDS = 500_000


def check_seeds(backend: Backend, question: Question, inputs: Inputs) -> None:
    """An unknown item is an error. One that is known but in no basket has an empty list."""
    missing = _absent(backend, inputs.models, "nprec_items", question.seeds or [])
    if not missing:
        return
    whole = _whole(backend, question)
    unknown = _absent(backend, whole, "nprec_known_items", missing)
    for item in unknown:
        near = _near_matches(backend, whole, item)
        # A live cart may well hold a product that is newer than the data.
        if question.verb != "cart" or unknown == question.seeds:
            raise DataError(f"Unknown item {item}.{near}")
        backend.notes.warn(f"Skipped the unknown item {item}.{near}", again=True)
    if not (missing := [item for item in missing if item not in unknown]):
        return
    returns = "leaving out returns" if inputs.tally["returned"] else ""
    after = question.flags("where", "since", "until", "max_basket_size") or returns
    problem = f"{listed(missing)} is in no basket{f' after {after}' if after else ''}."
    if question.by_content:
        problem = f"{listed(missing)} has no tags."
    if question.verb == "explain":
        raise DataError(problem)
    backend.notes.warn(problem, again=True)


def check_exclusions(
    backend: Backend, question: Question, inputs: Inputs, models: Models, items: str
) -> None:
    """A standing list may name some items that are gone. One that names no item is a slip."""
    unmatched = _absent(backend, models, items, typed_ids(question.options))
    for joined in (id_ for id_ in unmatched if "," in id_):
        raise UsageError(f"There is no item {joined}. Give --exclude once for each id, or a file.")
    if unmatched:
        backend.notes.warn(f"--exclude: no basket has {listed(unmatched)}.")
    for file, ids in inputs.excluded_by_file.items():
        if not ids or _absent(backend, models, items, ids) != ids:
            continue
        whole = _whole(backend, question)
        if _absent(backend, whole, "nprec_known_items", ids) == ids:
            raise DataError(
                f"--exclude: no id in {file} matches an item, so nothing would be excluded. "
                f"Its first is {ids[0]}.{_near_matches(backend, whole, ids[0])}"
            )


def note_look_alikes(backend: Backend, models: Models, items: str) -> None:
    select = models.macros.first_rows(models.probe("items_in", items), _MOST_COMPARED_IDS)
    if "item" in models.settings.integer_ids or not backend.notes.is_first(select):
        return
    ids = backend.table(models, select)
    for first, second, sets in backend.database.run("verbs/look_alikes", table=ids):
        backend.notes.warn(
            f"Ids are exact, so {first!r} and {second!r} are two items"
            f"{f' (and {sets - 1:,} more such pairs)' if sets > 1 else ''}."
            + " --fold-case merges ids that differ only in case."
            * (not models.settings.fold_case)
        )


def _absent(backend: Backend, models: Models, model: str, ids: Sequence[str]) -> list[str]:
    rows = backend.records(models.probe("items_in", model, ids)) if ids else []
    fold = (lambda id_: normalize("NFC", id_).lower()) if models.settings.fold_case else str
    found = {fold(row["item_id"]) for row in rows}
    return [id_ for id_ in ids if fold(id_) not in found]


def _whole(backend: Backend, question: Question) -> Models:
    """The models over every row, whatever the question's condition."""
    verb = "top" if question.verb == "top" else "related"
    unfiltered = question.without("where", verb=verb, seeds=None)
    return backend.load(unfiltered, bind(unfiltered, backend.describe(unfiltered.options)))


def _near_matches(backend: Backend, whole: Models, item: str) -> str:
    select = whole.macros.first_rows(whole.select("nprec_known_items"), _MOST_COMPARED_IDS)
    known, has_titles = backend.table(whole, select), bool(whole.settings.label)
    matches = backend.database.run("verbs/near_items", known=known, id=item, has_titles=has_titles)
    names = " or ".join(f"{id_} ({label})" if label else id_ for id_, label in matches)
    return f" Did you mean {names}?" if names else ""
