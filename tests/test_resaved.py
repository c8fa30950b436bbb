"""The same rows, saved in other ways, give the same result."""

import csv
import gzip
import io
import json
import random
import zipfile
from datetime import UTC, datetime, timedelta, timezone

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from nprec_sql import Interactions
from tests.support import records

ITEMS = [
    "007",
    "7",
    "Café",
    "a, b",
    "x;y",
    "p|q",
    'say "hi"',
    "#1",
    "it's",
    "NA",
    "1.10",
    "two  words",
]
HEADERS = [
    ("user", "item", "rating", "timestamp"),
    ("UserID", "Movie Id", "Rating", "Date"),
    ("CUSTOMER_ID", "product-id", "stars", "created at"),
]
TIMES = {
    "iso": lambda when: when.isoformat(),
    "offset": lambda when: (
        when.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=-5))).isoformat()
    ),
    "seconds": lambda when: str(int(when.replace(tzinfo=UTC).timestamp())),
    "milliseconds": lambda when: str(int(when.replace(tzinfo=UTC).timestamp()) * 1000),
    "day first": lambda when: f"{when:%d.%m.%Y %H:%M}",
    "month first": lambda when: f"{when.month}/{when.day}/{when:%y %I:%M %p}",
    "named month": lambda when: f"{when:%d-%b-%Y %H:%M:%S}",
    "excel": lambda when: str((when - datetime(1899, 12, 30)) / timedelta(days=1)),
}


def random_rows(chance):
    return [
        (
            f"u{n % 9}",
            chance.choice(ITEMS),
            chance.randrange(1, 11) / 2,
            datetime(2024, 1, 13) + timedelta(minutes=chance.randrange(80_000)),
        )
        for n in range(40)
    ]


def read_back(source, **options):
    return (
        Interactions(source, **options)
        .query("select basket, item, rating, event_time from interactions")
        .fetchall()
    )


@pytest.mark.parametrize("seed", range(48))
def test_a_random_dialect_reads_back(write, seed):
    chance = random.Random(seed)
    rows = random_rows(chance)
    delimiter, spell_time = chance.choice(",;\t|"), list(TIMES.values())[seed % len(TIMES)]
    decimal, line_end, pad = (
        chance.choice(".,"),
        chance.choice(["\n", "\r\n", "\r"]),
        chance.choice(["", "", " "]),
    )
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=delimiter,
        lineterminator=line_end,
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    order = chance.sample(range(4), 4)
    text.write(
        chance.choice(["", "", f"sep={delimiter}{line_end}", f"Ratings, March 2024{line_end * 2}"])
    )
    writer.writerow([chance.choice(HEADERS)[at] for at in order])
    for user, item, rating, when in rows:
        cells = [user + pad, pad + item, str(rating).replace(".", decimal), spell_time(when)]
        writer.writerow([cells[at] for at in order])
        text.write(chance.choice([""] * 30 + [line_end, delimiter * 3 + line_end, "  " + line_end]))
    content = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert read_back(write(chance.choice([bytes, gzip.compress])(content))) == rows


ROWS = random_rows(random.Random(1))
FRAME = pd.DataFrame(ROWS, columns=HEADERS[0])


def save_workbook(path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("Ratings")
    for row in [["Ratings"], [], HEADERS[1], *ROWS]:
        sheet.append(row)
    book.save(path)


def save_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("export/README.txt", "Hello")
        archive.writestr("export/ratings.csv", FRAME.to_csv(index=False))


def save_parts(path):
    FRAME[:10].to_csv(path.with_name("1.csv"), index=False)
    FRAME[10:].iloc[:, ::-1].rename(columns=str.upper).to_csv(
        path.with_name("2.csv"), sep=";", index=False
    )


SAVERS = {
    "r.parquet": FRAME.to_parquet,
    "r.xlsx": save_workbook,
    "r.zip": save_zip,
    "*.csv": save_parts,
    "r.json": lambda path: FRAME.to_json(path, orient="records", date_format="iso", indent=1),
    "r.jsonl.gz": lambda path: FRAME.to_json(path, orient="records", date_format="iso", lines=True),
    "wrapped.json": lambda path: path.write_text(
        json.dumps({"page": 1, "data": FRAME.to_dict("records")}, default=str), "utf-16"
    ),
}


@pytest.mark.parametrize("name", SAVERS)
def test_other_formats(tmp_path, name):
    SAVERS[name](tmp_path / name)
    assert read_back(tmp_path / name) == ROWS


@pytest.mark.parametrize(
    "convert",
    [
        pd.DataFrame,
        pa.table,
        pl.DataFrame,
        pl.LazyFrame,
        duckdb.connect().from_df,
        lambda frame: frame.set_index("user"),
    ],
)
def test_frames(convert):
    assert read_back(convert(FRAME)) == ROWS


def test_a_float_id_column_is_whole_numbers():
    rows = pd.DataFrame({"order": [1, 1, 2], "sku": [17850.0, 12.0, None]})
    assert Interactions(rows).top().df()["item"].tolist() == ["12", "17850"]


def test_ids_match_across_files_that_spell_them_differently(write, nprec):
    files = write("order,sku\n1,5.0\n", "a.csv"), write("order,sku\n1,6\n2,5\n", "b.csv")
    assert nprec("pairs", *files, 5).column("n_x") == ["2"]


def test_files_with_different_columns_are_not_merged(write, nprec):
    files = write("user,item,rating\n1,a,4\n", "a.csv"), write("user,item\n2,b\n", "b.csv")
    assert "the column rating" in nprec("top", *files).error


def test_the_source_is_read_once_and_results_stay_valid(write):
    path = write("basket,item\n1,a\n1,b\n")
    shop = Interactions(path)
    path.unlink()
    first = shop.pairs()
    for k in range(1, 30):
        shop.top(k=k, where=f"basket < {k + 1}")
    del shop
    assert len(first.df()) == 2


BASKETS = [["milk", "eggs, large"], ["milk"], ["tea", "milk", "eggs, large"], ["tea", "jam"]]
LAYOUTS = {
    "baskets": (
        'milk,"eggs, large",\nmilk,,\n\ntea, milk,"eggs, large"\ntea,jam\n',
        "--layout baskets",
    ),
    "baskets with a header": (
        "Item 1;Item 2;Item 3\r\nmilk;eggs, large\r\nmilk\r\ntea;milk;eggs, large\r\ntea;jam",
        "--layout baskets",
    ),
    "a list in a cell": (
        'order,items\n1,"milk|eggs, large"\n2,milk\n3,"tea|milk|eggs, large"\n4,tea|jam\n',
        "--layout list",
    ),
    "a list called item": (
        'order,item\n1,"milk; eggs, large"\n2,milk\n3,"tea; milk; eggs, large"\n4,tea; jam\n',
        "--layout list",
    ),
    "Python lists": (pd.DataFrame({"order": range(4), "items": BASKETS}).to_csv(index=False), ""),
    "JSON lists": ("".join(json.dumps({"products": basket}) + "\n" for basket in BASKETS), ""),
    "one-hot": (
        'milk,"eggs, large",tea,jam\n1,1,0,0\n1,0,0,0\n1,1,1,0\n0,0,1,1\n',
        "--layout one-hot",
    ),
    "one-hot with ids": (
        ',milk,"eggs, large",tea,jam\n0,True,True,False,False\n1,True,False,False,False\n'
        "2,True,True,True,False\n3,False,False,True,True\n",
        "--layout one-hot",
    ),
    "wide": (
        'user,Gender,milk,"eggs, large",tea,jam\na,1,4,0,,\nb,0,2,,NA,\nc,1,5,5,1,\nd,0,,,3,3\n',
        "--layout wide",
    ),
    "wide with items in rows": (
        ',a,b,c,d\nmilk,4,2,5,\n"eggs, large",3,,5,\ntea,,,1,3\njam,,,,3\n',
        "--layout wide-items",
    ),
    "a key of two columns": (
        'member,day,item\n1,23,milk\n1,23,"eggs, large"\n12,3,milk\n'
        '1,3,tea\n1,3,milk\n1,3,"eggs, large"\n2,3,tea\n2,3,jam\n',
        "--basket member --basket day",
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(nprec, write, name):
    content, flags = LAYOUTS[name]
    long = pd.DataFrame({"basket": range(4), "item": BASKETS}).explode("item").to_csv(index=False)
    assert (
        nprec("pairs", write(content), *flags.split()).rows
        == nprec("pairs", write(long, "long.csv")).rows
    )
    if "--layout" in flags:
        assert flags in nprec("pairs", write(content)).error


def test_a_column_of_lists_in_a_frame():
    found = Interactions(pd.DataFrame({"order": range(4), "items": BASKETS})).top(k=1)
    assert records(found) == [{"item": "milk", "rank": 1, "count": 3}]


def test_an_unused_column_never_blocks(nprec, write):
    rows = write("user,item,rating,date\n1,a,great,someday\n1,b,4,01/02/2024\n")
    assert len(nprec("pairs", rows).rows) == len(nprec("top", rows, "--by", "count").rows) == 2


def test_stray_quotes_in_an_unused_column_swallow_nothing(nprec, write):
    rows = write('order,sku,note\n1,1,fine\n1,2,"Big\n2,1,fine\n2,2,Pen 7"\n')
    assert "line 3" in nprec("pairs", rows).error


def test_a_late_byte_of_another_encoding(nprec, write):
    rows = write(("basket,item\n" + "1,a\n" * 40_000 + "2,Müsli\n").encode("cp1252"))
    assert nprec("top", rows).column("item") == ["a", "Müsli"]


@pytest.mark.parametrize("name", ["c.json", "c.parquet"])
def test_a_catalogue_with_real_lists(nprec, write, tmp_path, name):
    catalogue, path = (
        pd.DataFrame({"item": ["a", "b"], "tags": [["x", "y"], ["y"]]}),
        tmp_path / name,
    )
    catalogue.to_json(path, orient="records") if "json" in name else catalogue.to_parquet(path)
    words = write("user,item\n1,a\n1,b\n"), "--items", path
    assert nprec("related", *words, "--tags", "tags").column("score") == ["0.5", "0.5"]
    assert nprec("top", *words, "--segment", "tags").column("tags") == ["x", "y", "y"]


def test_a_frame_with_float_ids_and_foreign_types():
    rows = pd.DataFrame(
        {"order": 1, "sku": [1.0, 2.0, None], "z": 1j, "month": pd.Period("2024-01")}
    )
    assert Interactions(rows).pairs(1.0).select("item_y").fetchall() == [("2",)]


def test_an_item_that_was_only_returned_is_known(nprec, write):
    found = nprec("related", write("order,sku,qty\n1,a,1\n2,b,-1\n"), "b")
    assert found.rows == [] and "after leaving out returns" in found.err
