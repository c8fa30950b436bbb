"""Figures that others have published, through the public interface."""

import csv
from functools import cache

import numpy as np
import pandas as pd
import pytest

from nprec_sql import Interactions
from tests.support import FIVE_FILMS, records

MATRICES = {
    "confidence": [
        [0, 0.6, 0.6, 0.2, 0.2],
        [1, 0, 0.667, 0, 0.333],
        [1, 0.667, 0, 0, 0],
        [1, 0, 0, 0, 0],
        [1, 1, 0, 0, 0],
    ],
    "association_simple": [
        [0, 0, 0, 0, 0],
        [1.5, 0, 2, 0, 0],
        [1.5, 2, 0, 0, 0],
        [0.25, 0, 0, 0, 0],
        [0.25, 0.5, 0, 0, 0],
    ],
}
SOURCES = {
    "groceries/groceries.csv": {"layout": "baskets"},
    "online-retail/online_retail.csv.gz": {"item": "Description"},
    "as-found/BreadBasket_DMS.csv": {"where": "Item <> 'NONE'"},
}


def assert_printed_as(value, printed):
    decimals = min(len(printed.partition(".")[2]), 14)
    assert value == pytest.approx(float(printed), abs=0.5001 * 10**-decimals)


@pytest.mark.parametrize("by", MATRICES)
def test_the_five_film_matrices(nprec, by):
    rows = nprec("matrix", FIVE_FILMS, "--by", by).rows
    assert [[round(float(row[film]), 3) for film in "12345"] for row in rows] == MATRICES[by]


def test_the_five_film_associations():
    found = Interactions(FIVE_FILMS).related(2, by="association")
    assert found.select("item_y, round(score, 3)").fetchall() == [("3", 1.333), ("1", 1.0)]


@pytest.mark.parametrize(
    ("cells", "printed"),
    [
        ((1, 0, 0, 1), "2.772589"),
        ((10, 0, 0, 10), "27.72589"),
        ((5, 1995, 0, 100000), "39.33052"),
        ((1000, 1995, 1000, 100000), "4730.737"),
        ((110, 2442, 111, 29114), "270.72"),
        ((29, 13, 123, 31612), "263.90"),
    ],
)
def test_dunnings_and_mahouts_g2(cells, printed):
    kinds = pd.Series(np.repeat(["xy", "x", "y", "z"], cells))
    rows = kinds.map(list).explode().rename("item").rename_axis("basket").reset_index()
    assert_printed_as(Interactions(rows).explain("x", "y").figures["llr"], printed)


@cache
def opened(path, name):
    return Interactions(path / name, **SOURCES.get(name, {}))


@pytest.fixture
def figures(datasets):
    with (datasets / "published.csv").open() as file:
        return list(csv.DictReader(file))


def test_every_published_figure(datasets, figures):
    @cache
    def answer(name, country, item, is_pair):
        shop = opened(datasets, name)
        if is_pair:
            where = f"Country = '{country}'" if country else None
            return {row["item_y"]: row for row in records(shop.pairs(item, where=where))}
        return {"": next(row for row in records(shop.top(k=2500)) if row["item"] == item)}

    assert len(figures) > 100
    for figure in figures:
        rows = answer(figure["dataset"], figure["subset"], figure["item_x"], bool(figure["item_y"]))
        assert_printed_as(rows[figure["item_y"]][figure["measure"]], figure["value"])


@pytest.mark.parametrize(("item", "by"), [("260", "confidence"), ("2761", "lift")])
def test_the_courses_top_tens(datasets, figures, item, by):
    published = {
        row["item_y"]: float(row["value"])
        for row in figures
        if (row["item_x"], row["measure"]) == (item, by)
    }
    found = records(opened(datasets, "course/ratings.csv.gz").related(item, by=by))
    assert {row["item_y"] for row in found} == published.keys()
    assert [published[row["item_y"]] for row in found] == list(published.values())


def test_the_number_of_grocery_rules(datasets):
    shop = opened(datasets, "groceries/groceries.csv")
    assert len(shop.pairs(min_support=0.005, by="confidence", min_score=0.15)) == 433
