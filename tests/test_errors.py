"""Bad input gets one message that names the cause, and no traceback."""

import gzip
import shlex

import pytest

from nprec_sql import Interactions, UsageError
from tests.support import CUSTOMERS, ORDERS, PRODUCTS, RATINGS

FILES = {"ORDERS": ORDERS, "PRODUCTS": PRODUCTS, "CUSTOMERS": CUSTOMERS, "RATINGS": RATINGS}

# The command line, its exit code, and what the message must hold.
COMMANDS = [
    ("related nowhere.csv", 1, "There is no file nowhere.csv"),
    ("related ORDERS --item skew", 1, "Did you mean sku?"),
    ("related ORDERS spagetti", 1, "Did you mean spaghetti"),
    ("related ORDERS 'coffee beans' --items PRODUCTS", 1, "coffee-beans (Coffee beans)"),
    ("related ORDERS --where 'colour = 1'", 1, "no column colour"),
    ("related ORDERS --where 'user = 1'", 1, "no column user"),
    ("related ORDERS --where 'sku = \"gin\"'", 1, "single quotes"),
    ("related ORDERS --where 'sku > 4'", 1, "is not a number"),
    ("related ORDERS --where 'quantity > 99'", 1, "keeps no row"),
    ("related ORDERS --since 2030-01-01", 1, "No rows are left after --since"),
    ("related ORDERS --segment colour", 1, "no column colour"),
    ("related ORDERS --exclude gone.txt", 1, "There is no file gone.txt"),
    ("top ORDERS --by mean", 1, "--rating"),
    ("explain ORDERS gin chai --items PRODUCTS", 1, "chai is in no basket"),
    ("query ORDERS 'select * from orders'", 1, "The views are"),
    ("related ORDERS --by lyft", 2, "one of count, support"),
    ("related ORDERS -k 0", 2, "-k must be a whole number"),
    ("related ORDERS --min-support 28", 2, "from 0 to 1"),
    ("related ORDERS --min-score nan", 2, "must be a number"),
    ("top ORDERS --items PRODUCTS --roll-up category --segment department", 2, "cannot go with"),
    ("evaluate ORDERS --seed 3", 2, "--split random"),
    ("related ORDERS --where 'quantity >'", 2, "--where is not valid"),
    ("related ORDERS --where '1 = 1; select 2'", 2, "single statement"),
    ("related ORDERS --since 01/02/2024", 2, "such as 2024-03-01"),
    ("related ORDERS --memory-limit lots", 2, "such as 500MB"),
    ("related ORDERS -o out.doc", 2, "--format"),
    ("related ORDERS --by llr --damping 3", 2, "llr is not damped"),
    ("related ORDERS --exclude gin,tea", 2, "once for each id"),
    ("sql top --table orders --into main.ORDERS --replace", 2, "would replace an input"),
    ("related ORDERS --same-category", 2, "needs --category"),
    ("related ORDERS --items PRODUCTS --category category", 2, "needs --fallback"),
    ("related ORDERS --category a --same-category --different-category", 2, "together"),
    ("related ORDERS --items PRODUCTS --tags tags --where 'quantity > 1'", 2, "--fallback"),
    ("related ORDERS --users CUSTOMERS", 2, "needs --segment"),
    ("related ORDERS --into lists", 2, "needs --db"),
    ("related ORDERS --sheet 1", 2, "for workbooks"),
    ("related ORDERS --db oracle://x", 2, "postgresql://"),
    ("top RATINGS --window 3", 2, "needs --by trending"),
    ("top RATINGS --by mean --damp-toward item", 2, "needs --segment"),
    ("pairs ORDERS --min-score 2", 2, "needs --by"),
    ("explain ORDERS gin gin", 2, "two different items"),
    ("cart ORDERS", 2, "ITEM"),
    ("build ORDERS", 2, "-o FILE.duckdb"),
    ("update ORDERS ORDERS", 2, "that build wrote"),
    ("query ORDERS 'drop table x'", 2, "not valid"),
    ("sql related", 2, "--table"),
    ("sql top --table t --half-life 3", 2, "--time"),
]


@pytest.mark.parametrize(("line", "code", "part"), COMMANDS)
def test_a_bad_command(nprec, line, code, part):
    found = nprec(*(FILES.get(word, word) for word in shlex.split(line)))
    assert part in found.error
    assert found.code == code


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (
            "order_id,session_id,sku\n1,1,a\n",
            "order_id (column 1) or session_id (column 2). Choose one with --basket",
        ),
        ("who,what\nann,1\n", "--item"),
        ("user,item,rating\n1,a,4\n2,b,good\n", "line 3: rating 'good' is not a number"),
        ("user,item\n1,\n", "item is mostly blank"),
        ('{"user": 1, "item": 2}\n{"user": 1, "item"\n', "not valid JSON"),
        (b"PAR1 and no more", "damaged Parquet"),
        (b"PK\x03\x04 and no more", "damaged or cut-off zip"),
        (gzip.compress(b"user,item\n" + b"1,2\n" * 100)[:-9], "cut-off gzip"),
        (
            gzip.compress(b"user,item\n" + b"".join(b"%d,2\n" % n for n in range(900_000)))[:-99],
            "cut-off gzip",
        ),
        (bytes(range(256)) * 9, "rows.csv"),
    ],
    ids=range(10),
)
def test_a_bad_file(nprec, write, content, part):
    found = nprec("top", write(content))
    assert part in found.error
    assert found.code == 1


def test_a_known_item_with_no_sales_has_an_empty_list(nprec):
    found = nprec("related", ORDERS, "chai", "--items", PRODUCTS)
    assert found.rows == [] and "chai is in no basket." in found.err


def test_python_names_a_misspelt_option():
    with pytest.raises(UsageError, match="Did you mean min_count"):
        Interactions(ORDERS).related(min_counts=3)


def test_python_names_what_a_source_can_be():
    with pytest.raises(UsageError, match="not int"):
        Interactions(3)


def test_returns_are_blamed_only_where_there_are_some(nprec, write):
    sales = write("order,sku,qty\n1,tea,1\n1,jam,1\n2,mug,-1\n")
    assert "mug is in no basket after leaving out returns." in nprec("related", sales, "mug").err


def test_no_columns_are_named_for_a_file_of_baskets(nprec, write):
    found = nprec("pairs", write("tea,jam\ntea,jam,mug\n"), "--layout", "baskets")
    assert found.rows and "Columns" not in found.err
