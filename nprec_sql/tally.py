"""Puts the counts of nprec_tally into words: no row is left out unreported."""

from nprec_sql.errors import DataError, counted
from nprec_sql.notes import Notes
from nprec_sql.question import Question

_REASONS = {
    "no_basket": "with no basket",
    "no_item": "with no item",
    "returned": "with a quantity of 0 or less",
}
_WITHOUT = {"rating": "counted, but in no mean", "time": "in no period, and taken as the oldest"}


def report_tally(tally: dict[str, int], question: Question, title: str, notes: Notes) -> None:
    left_out = ", ".join(
        f"{counted(tally[name], 'row')} {text}" for name, text in _REASONS.items() if tally[name]
    )
    if not tally["used"] and question.verb not in ("profile", "update"):
        if left_out:
            raise DataError(f"No row of {title} can be used: {left_out}.")
        if "where" in question.options:
            raise DataError(f"--where keeps no row of {title}.")
        raise DataError(f"{title} has no data rows.")
    if left_out:
        notes.warn(f"Left out {left_out}.")
    for role, fate in _WITHOUT.items():
        if blank := tally.get(f"no_{role}"):
            notes.warn(f"{counted(blank, 'row')} with no {role}: {fate}.")
