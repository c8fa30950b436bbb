"""Helpers that tests share."""

import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parent.parent
SHOP = ROOT / "data" / "shop"
ORDERS, PRODUCTS, CUSTOMERS, RATINGS = (
    SHOP / f"{name}.csv" for name in ("orders", "products", "customers", "ratings")
)
FIVE_FILMS = ROOT / "data" / "five_films.csv"
INPUTS = ROOT / "tests" / "inputs"
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "nprec_sql"]

AWKWARD_IDS = ["a", "A", "é", "007", "7", "10", "o'k", 'q"t', "b\\s", "5%", "${x}", ":y", "select"]


def records(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def assert_same_rows(found, expected, within=1e-9):
    """In the same order, with numbers that are all but equal."""
    assert len(found) == len(expected)
    for row, wanted in zip(found, expected, strict=True):
        assert {name: row[name] for name in wanted} == {
            name: pytest.approx(value, within, within) if isinstance(value, float) else value
            for name, value in wanted.items()
        }


def baskets(text):
    """ "AB, C" is two baskets, and each letter is an item."""
    rows = [(number, item) for number, items in enumerate(text.split(", ")) for item in items]
    return pd.DataFrame(rows, columns=["basket", "item"])


def random_shop(seed, ids=None, n_baskets=60):
    """Rows, a catalogue and users: with repeats, blanks, returns and an item in every basket."""
    chance = random.Random(seed)
    ids = ids or ([str(n) for n in range(5, 23)] if seed % 2 else [*AWKWARD_IDS, *"vwxyz"])
    everywhere, *sold, unsold = ids
    weights = [1 / place for place in range(1, len(sold) + 1)]
    rows = []
    for basket in range(n_baskets):
        user = chance.choice([None, *(f"u{n}" for n in range(14))])
        start = datetime(2024, 1, 1) + timedelta(hours=chance.randrange(24 * 30))
        items = chance.choices(sold, weights, k=chance.choice([0, 1, 2, 3, 4, 6, 12]))
        for item in items + [everywhere] * (seed % 3 == 0) + [None] * (chance.random() < 0.1):
            rows.append(
                {
                    "basket": str(basket) if chance.random() > 0.02 or seed % 3 == 0 else None,
                    "item": item,
                    "user_id": user,
                    "rating": chance.choice([None, 1.0, 2.5, 3.3, 4.0, 5.0]),
                    "ts": start + timedelta(minutes=chance.randrange(2)),
                    "quantity": chance.choice([1, 1, 1, 1, 1, 2, 3, 5, -1])
                    if item != everywhere
                    else 1,
                    "shop": ["north", "North", None][basket % 3],
                }
            )
    catalogue = [
        {
            "item": item,
            "title": f"Title of {item}",
            "shelf": None if (shelf := chance.randrange(6)) == 5 else f"s{shelf}",
            "aisle": f"a{shelf // 3}",
            "stock": chance.choice([0, 4, 9, 30]),
            "genres": "|".join(chance.sample(["g1", "g2", "g3", "g4", "g5"], chance.randrange(4)))
            or None,
        }
        for item in [everywhere, *sold[:-1], unsold]
    ]
    users = [{"user_id": f"u{n}", "age": chance.choice(["young", "old"])} for n in range(12)]
    return rows, catalogue, users


def with_sets_joined(rows, separator="|"):
    """Rules or bundles as a table in a warehouse holds them."""

    def joined(value):
        return separator.join(part or "" for part in value) if isinstance(value, list) else value

    return [{name: joined(value) for name, value in row.items()} for row in rows]
