"""The report's charts, as Plotly describes them. A point's customdata is the id of its item."""

from html import escape
from textwrap import wrap
from typing import Any

from nprec_sql.core.errors import missing_extra
from nprec_sql.verbs.report.findings import Findings

try:
    import plotly.graph_objects as go
    from plotly.offline import get_plotlyjs
except ImportError:
    raise missing_extra("plotly", "report") from None

Spec = dict[str, Any]

_TEAL, _AMBER = "#0f766e", "#b45309"
_MOST_POINTS = 1500
_AXIS = {"gridcolor": "#e2e8f0", "zeroline": False, "automargin": True, "fixedrange": True}
_LOG = {"type": "log", "dtick": "D2"}
_SCORE_AXES = {
    "confidence": ("Share of the item's baskets", {"tickformat": ".0%"}),
    "association": ("Times likelier with the item", _LOG),
    "affinity": ("Strength of the link", _LOG),
}


def plotly_script() -> str:
    return str(get_plotlyjs())


def charts(findings: Findings) -> dict[str, Any]:
    figures = {name: go.Figure(spec) for name, spec in specs(findings).items()}
    return {name: figure.update_layout(template="none") for name, figure in figures.items()}


def specs(findings: Findings) -> dict[str, Spec]:
    figures = {f"popularity: {by}": _popularity(findings, by) for by in findings.lists}
    figures["strongest pairs"] = _heat_map(findings)
    return figures | {f"top: {segment}": _top(rows) for segment, rows in findings.top.items()}


def _text(name: str, width: int = 26) -> str:
    """In lines that fit a phone. Plotly would act on tags."""
    return "<br>".join(escape(line, quote=False) for line in wrap(name, width))


def _titled(title: str) -> Spec:
    return {"title": {"text": title, "standoff": 10}}


def _labelled(labels: list[str]) -> Spec:
    """By position, since a label can look like a number."""
    places = list(range(len(labels)))
    return {"tickvals": places, "ticktext": labels, "ticklabelstandoff": 6, "showgrid": False}


def _figure(traces: list[Spec], x: Spec, y: Spec, **more: Any) -> Spec:
    layout = {
        "height": 320,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#334155"},
        "hoverlabel": {"align": "left", "bgcolor": "white"},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 1, "xanchor": "right"},
        "dragmode": False,  # so that a swipe scrolls the page
    }
    return {"data": traces, "layout": layout | {"xaxis": _AXIS | x, "yaxis": _AXIS | y} | more}


def _rows_figure(traces: list[Spec], x: Spec, labels: list[str], **more: Any) -> Spec:
    """With a row for each label, and room for the tallest."""
    row_height = max((30 + 12 * label.count("<br>") for label in labels), default=0)
    y = _labelled(labels) | {"range": [len(labels) - 0.5, -0.5]}
    return _figure(traces, x, y, height=110 + row_height * len(labels), **more)


def _popularity(findings: Findings, by: str) -> Spec:
    points = findings.database.statements("verbs/report/charts").first_choices
    rows = findings.database.records(points(findings.lists[by], findings.items, _MOST_POINTS))
    colour = _TEAL if by == findings.ranked_by else _AMBER
    dots = {
        "x": [row["share"] for row in rows],
        "y": [row["score"] for row in rows],
        "customdata": [row["item"] for row in rows],
        "text": [f"{_text(row['name'])}<br><b>{_text('→ ' + row['name_y'])}</b>" for row in rows],
        "mode": "markers",
        "marker": {"color": colour, "opacity": 0.45, "size": 8},
        "hovertemplate": "%{text}<br>in %{x:.2p} of all baskets<extra></extra>",
    }
    x = _titled("Popularity of its first suggestion") | {"type": "log", "dtick": 1}
    x |= {"tickformat": ".3~%", "range": rows[0]["span"] if rows else None}
    title, scale = _SCORE_AXES.get(by, (f"Score by {by}", {}))
    return _figure([dots], x, _titled(title) | {"tickformat": ",~r"} | scale)


def _heat_map(findings: Findings) -> Spec:
    names = [name for _, name in findings.strongest]
    cells = {
        "type": "heatmap",
        "z": findings.strengths,
        "customdata": [[item] * len(names) for item, _ in findings.strongest],
        "text": [[f"{_text(x)}<br>{_text('+ ' + y)}" for y in names] for x in names],
        "colorscale": [[0, "#c5e8e2"], [0.25, "#5eb8ab"], [1, "#134e4a"]],
        "colorbar": {"title": {"text": "Strength"}, "thickness": 10, "outlinewidth": 0, "len": 0.4},
        "xgap": 2,
        "ygap": 2,
        "hoverongaps": False,
        "hovertemplate": "%{text}<br>strength %{z:,.4~r}<extra></extra>",
    }
    numbers = [str(place + 1) for place in range(len(names))]
    labels = [f"{_text(name, 36)}  <b>{n}</b>" for n, name in zip(numbers, names, strict=True)]
    columns = _labelled(numbers) | {"side": "top", "tickangle": 0}
    return _rows_figure([cells], columns, labels, plot_bgcolor="#f1f5f9")


def _top(rows: list[Spec]) -> Spec:
    places, labels = list(range(len(rows))), [_text(row["name"]) for row in rows]

    def marks(column: str, **more: Any) -> Spec:
        return {"x": [row[column] for row in rows], "y": places, "hoverinfo": "x", **more}

    if all(row["mean"] is None for row in rows):
        bars = marks("count", type="bar", orientation="h", marker={"color": _TEAL})
        return _rows_figure([bars], _titled("Baskets") | {"hoverformat": ","}, labels)
    links = {
        "x": [value for row in rows for value in (row["mean"], row["damped_mean"], None)],
        "y": [value for place in places for value in (place, place, None)],
        "mode": "lines",
        "line": {"color": "#cbd5e1"},
        "showlegend": False,
        "hoverinfo": "skip",
    }
    ring, dot = {"color": _AMBER, "size": 14, "symbol": "circle-open"}, {"color": _TEAL, "size": 9}
    means = marks("mean", name="Average", mode="markers", marker=ring)
    damped = marks("damped_mean", name="Fair average", mode="markers", marker=dot)
    return _rows_figure([links, means, damped], _titled("Rating") | {"hoverformat": ".2f"}, labels)
