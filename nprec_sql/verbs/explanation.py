"""Puts the figures of one pair or rule into words."""

import re
from html import escape
from typing import Any

from duckdb import DuckDBPyRelation

from nprec_sql.core.errors import counted
from nprec_sql.core.vocabulary import CHANCE_MEASURES, PAIR_MEASURES
from nprec_sql.output.text import printable
from nprec_sql.question.models import Models
from nprec_sql.question.settings import Settings

# By the reason that nprec_explain gives.
_VERDICTS = {
    "link": "The link is real.",
    "slight link": "The link is real but slight: most of their meetings would happen anyway.",
    "possible link": "There may be a link, but the evidence is thin: chance could explain it.",
    "basket sizes": "This is basket size, not a real link: large baskets hold a bit of everything.",
    "too few baskets": "There are too few baskets to tell: chance could easily explain this.",
    "popularity": "This is only popularity, not a real link.",
    "apart": "They are found together less than chance would have it.",
    "never met": "They never meet, and there are too few baskets for that to mean much.",
}
# By the verdict on what an item adds to a rule.
_ADDITIONS = {"real": "adds to the rule", "thin": "may add to the rule", "chance": "adds nothing"}
_FORMULAS = (
    *(name for name in PAIR_MEASURES if name not in CHANCE_MEASURES),
    "expected",
    "evidence",
    *CHANCE_MEASURES,
)


def _named(row: dict[str, Any], side: str) -> str:
    item, label = row[f"item_{side}"], row.get(f"label_{side}")
    return printable(f"{label} [{item}]" if label else str(item))


class Explanation:
    """Prints as a lesson. `figures` has the numbers, and `relation` has a row for each x."""

    def __init__(self, relation: DuckDBPyRelation, settings: Settings) -> None:
        self.relation = relation
        self._rows = [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]
        self.figures: dict[str, Any] = self._rows[0]
        self._settings = settings
        self._basket = "session" if settings.session_gap else "basket"

    def df(self) -> Any:
        return self.relation.df()

    @property
    def verdict(self) -> str:
        x, y, basket = self._on_side("x"), self._on_side("y"), self._basket
        with_x, without_x = self.figures["confidence"], self.figures["confidence_without_x"]
        then, shared = self._settings.then, counted(self.figures["n_xy"], basket)
        place = "after" if then else "in"
        rest = (
            "there are no others" if without_x is None else f"{place} {without_x:.1%} of the others"
        )
        is_there = f"comes within {then} after" if then else "is in"
        rates = f"{y} {is_there} {with_x:.1%} of the {basket}s with {x}, and {rest}"
        met = f"y comes after {shared} with x" if then else f"They share {shared}"
        popular, expected = (
            f"{self.figures[name]:,.1f}" for name in ("from_popularity", "expected")
        )
        sizes = (
            "basket sizes add nothing"
            if popular == expected
            else f"basket sizes raise that to {expected}"
        )
        counts = f"{met}. Popularity alone would give {popular}, and {sizes}"
        whole = f"{_VERDICTS[self.figures['reason']]} {counts}. {rates}."
        return "\n".join([whole, *map(self._addition, self._rows if self._rows[1:] else [])])

    def __str__(self) -> str:
        table = self._table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [f"x = {self._on_side('x')}", f"y = {self._on_side('y')}", ""]
        for first, *cells in table:
            padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("   ".join([first.ljust(widths[0]), *padded]))
        lines.append("")
        for name, formula, worked, value in self._formulas():
            lines += (
                [f"{name} = {formula}", f"    = {worked} = {value}"]
                if name != "count"
                else [f"count = {formula} = {value}"]
            )
        return "\n".join([*lines, "", self.verdict])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        def table(rows: list[list[str]], align: str) -> str:
            cell = f'<td style="text-align:{align}">{{}}</td>'
            body = ("".join(cell.format(escape(text)) for text in row) for row in rows)
            return "<table>" + "".join(f"<tr>{row}</tr>" for row in body) + "</table>"

        x, y = (escape(self._on_side(side)) for side in "xy")
        verdict = "".join(f"<p><b>{escape(line)}</b></p>" for line in self.verdict.splitlines())
        return (
            f"<p>x = <b>{x}</b>, y = <b>{y}</b></p>"
            f"{table(self._table(), 'right')}{verdict}"
            f"{table(self._formulas(), 'left')}"
        )

    def _name(self, side: str) -> str:
        return " and ".join(dict.fromkeys(_named(row, side) for row in self._rows))

    def _addition(self, row: dict[str, Any]) -> str:
        """What one item on the left adds to the rule without it."""
        return (
            f"{_named(row, 'x')} {_ADDITIONS[row['added_verdict']]}. Without it the rule holds in "
            f"{row['n_xy_without']:,} of {counted(row['n_x_without'], self._basket)} "
            f"({row['shorter_confidence']:.1%}). That rate and basket sizes would give "
            f"{row['added_expected']:,.1f} with it, against {row['n_xy']:,}: an evidence of "
            f"{row['added_evidence']:,.1f}."
        )

    def _on_side(self, side: str) -> str:
        condition = getattr(self._settings, f"{side}_where")
        return self._name(side) + (f" ({printable(condition)})" if condition else "")

    def _number(self, word: str) -> str:
        value = self.figures.get(word, word)
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    def _table(self) -> list[list[str]]:
        then = self._settings.then
        with_y = [f"y within {then}", f"no y within {then}"] if then else ["with y", "without y"]
        layout = [
            [f"{self._basket.title()}s", *with_y, "all"],
            ["with x (X)", "|X ∩ Y| = {n_xy:,}", "{n_x_only:,}", "|X| = {n_x:,}"],
            ["without x (!X)", "|!X ∩ Y| = {n_not_x_y:,}", "{n_neither:,}", "|!X| = {n_not_x:,}"],
            ["all", "|Y| = {n_y:,}", "{n_not_y:,}", "N = {n_baskets:,}"],
        ]
        return [[cell.format(**self.figures) for cell in row] for row in layout]

    def _formulas(self) -> list[list[str]]:
        """Each measure's name, formula, formula with numbers, and value."""
        macros, rows = Models(self._settings).macros, []
        for name in _FORMULAS:
            formula = " ".join(macros.on_paper(name).split())
            formula = formula.replace("( ", "(").replace(" )", ")")
            formula = formula.replace(" * ", "·").replace(" - ", " − ").replace("sqrt", "√")
            worked = re.sub(r"\w+", lambda word: self._number(word[0]), formula)
            value = self.figures[name]
            shown = "undefined (a zero denominator)" if value is None else f"{value:.6g}"
            if name == "evidence" and not value:
                worked = "nothing, as n_xy is not above expected"
            rows.append([name, formula.replace("n_baskets", "N"), worked, shown])
        return rows
