"""The files of tests/cases/ are generated, in the shapes of real exports."""

import json
import shlex

import pandas as pd
import pytest

from nprec_sql import Interactions
from tests.support import CASES

TEA = {"tea": 3, "jam": 2, "mug": 2}
GREEN_TEA = {"green tea": 2, "jam": 2, "mug": 2}

# The file with any flags; the number of baskets that each item is in; and what stderr must say.
COUNTS = {
    "shopify_online.csv": ({"T1": 2, "M1": 2, "J1": 1}, "basket = Name", "label = Lineitem name"),
    "shopify_one_till_sale.csv": ({"T1": 2, "M1": 2, "J1": 2, "B1": 1}, "basket = Name"),
    "empty_sku.csv": ({"801": 2, "802": 1}, "SKU is mostly blank", "label = Item Name"),
    "woo_line_number.csv": ({"Mug": 2, "Tea": 2}, "Item # numbers the lines"),
    "woo_product_qty.csv": ({"10": 1, "11": 1, "12": 1}, "quantity = product_qty"),
    "recbole.inter --since 1d": ({"10": 2, "11": 1}, "user_id:", "item_id:", "rating:", "stamp:"),
    "german_headers.csv": ({"10": 2, "11": 1}, "= BestellID", "= ProduktID", "quantity = Menge"),
    "basket_none.csv --basket none": ({"tea": 2, "mug": 1}, "basket = customer_id"),
    "sales_no_order_id.csv --item 2": ({"緑茶": 2, "湯のみ": 1}, "each row counts once"),
    "ga4_nested.jsonl": ({"A": 2, "B": 1}, "basket = ecommerce.transaction_id"),
    "gbk.csv --basket id --item Goods": ({"绿茶": 2, "杯子": 1, "果酱": 1}, "gb18030"),
    "cp1251.csv --basket 1 --item 2": ({"Чай": 2, "Кружка": 1}, "cp1251"),
    "baskets_count_column.csv --layout baskets": (
        TEA | {"mug": 3, "bun": 2},
        "cells 2 to the last",
    ),
    "baskets_index_column.csv --layout baskets": (TEA | {"bun": 1}, "cells 2 to the last"),
    "baskets_index_column.csv --layout baskets --basket 1": (TEA | {"bun": 1},),
    "baskets_padded_na.csv --layout baskets": (TEA, "NA, which pads"),
    "one_column_lists.csv --layout baskets": (GREEN_TEA | {"green tea": 3, "rye bread": 2},),
    "one_column_lists.csv --layout list": (GREEN_TEA | {"green tea": 3, "rye bread": 2},),
    "r_quoted_lists.csv --layout list": (GREEN_TEA,),
    "r_quoted_lists.csv --layout baskets": (GREEN_TEA,),
    "r_unquoted_lists.csv --layout baskets": (GREEN_TEA,),
    "onehot_with_numbers.csv --layout one-hot": (
        {"Cookery": 2, "Travel": 2, "Art": 1},
        "ID#, Gender, Spend, Months",
    ),
    "onehot_quantities.csv --layout one-hot": (TEA,),
    "two_sheets.xlsx --layout wide-items --sheet Ratings": ({"1": 2, "2": 2, "3": 2},),
    "spmf_named.txt --layout baskets": ({"1": 2, "2": 2, "3": 2},),
}
LABELS = {
    "shopify_online.csv": ["Mug", "Tea", "Jam"],
    "shopify_online.csv --items shopify_products.csv": ["Mug", "Green tea", "Jam"],
    "books_ratings.csv --items books_catalogue.csv -k 2": ["First book", "Second book"],
    "woo_line_number.csv": [None, None],
    "reviews_title.jsonl": [None, None],
    "ga4_nested.jsonl": ["Tea", "Mug"],
    "plays.dat --items artists_leading_quote.dat": ["The Examples", '"Little" Sample Band', "Trio"],
    "usage_no_header.csv --no-header --basket 1 --item 2 --items catalogue_no_header.csv "
    "--items-key 1 --label 2": ["Laptop sleeve", "Ear buds"],
}
# What the refusal must say, with no layout suggested but one that is named here.
REFUSALS = {
    "r_quoted_lists.csv": "--layout list",
    "r_unquoted_lists.csv": "--layout baskets",
    "two_sheets.xlsx": "Items, Ratings. Choose one with --sheet",
    "two_sheets.xlsx --layout wide-items": "Items, Ratings. Choose one with --sheet",
    "weka.arff": "line 6",
    "weka.arff --layout baskets": "ARFF",
    "spmf_named.txt": "no header",
    "netflix_blocks.txt": "line 6",
}


@pytest.fixture
def run(nprec, monkeypatch):
    monkeypatch.chdir(CASES)
    return lambda line: nprec(*shlex.split(line))


def counts(found):
    return {row["item"]: int(row["count"]) for row in found.rows}


@pytest.mark.parametrize("case", COUNTS)
def test_counts(run, case):
    expected, *notes = COUNTS[case]
    found = run(f"top {case}")
    assert counts(found) == expected
    assert [note for note in notes if note not in found.err] == [], found.err


@pytest.mark.parametrize("case", LABELS)
def test_labels(run, case):
    assert [row.get("label") for row in run(f"top {case}").rows] == LABELS[case]


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals(run, case):
    message = run(f"top {case}").error
    assert REFUSALS[case] in message and "--layout" not in message.replace(REFUSALS[case], "")


@pytest.mark.parametrize(
    "case", ["baskets_count_column.csv --layout baskets", "one_column_lists.csv --layout baskets"]
)
def test_a_header_is_no_basket(run, case):
    assert set(run(f"pairs {case}").column("n_baskets")) == {"5"}


def test_an_order_is_the_basket_and_not_its_customer(run):
    found = run("pairs shopify_few_columns.csv")
    assert found.rows == [] and "basket = Name" in found.err


def test_thumbs_are_ratings(run):
    best = run("top thumbs.csv").rows[0]
    assert (best["item"], best["mean"]) == ("B", "0.9")


@pytest.mark.parametrize(
    "header",
    [
        "N° de commande;Code produit;Quantité;Date de commande",
        "Número de pedido;ID del producto;Cantidad;Fecha",
        "id_pedido;Código do Produto;Qtd;Data",
        "Rechnungsnummer;Artikel-Nr.;Anzahl;Datum",
        "order_id;placeID;Quantity (- Refund);date_created",
    ],
)
def test_names_that_people_have(nprec, write, header):
    rows = write(f"{header}\n1;a;1;2024-01-01\n2;b;1;2024-03-01\n3;c;-1;2024-03-01\n")
    assert counts(nprec("top", rows, "--since", "7d")) == {"b": 1}


def test_an_etsy_transaction_is_a_line_of_an_order(nprec, write):
    rows = write("Item Name,Transaction ID,Listing ID,Order ID,SKU\nA,1,801,9,\nB,2,802,9,\n")
    assert nprec("pairs", rows).column("n_xy") == ["1", "1"]


def test_blanks_at_the_top_of_a_sorted_file_do_not_rule_a_column_out(nprec, write):
    rows = write("order,sku,item name\n" + "1,,Gift\n" * 300 + "2,T,Tea\n" * 400)
    assert counts(nprec("top", rows)) == {"T": 1}


def test_line_numbers_alone_are_no_items(nprec, write):
    lines = "".join(f"{n},{line + 1},x\n" for n in range(30) for line in range(n % 4 + 1))
    message = nprec("top", write("order,item,what\n" + lines)).error
    assert "numbers the lines" in message and "--item" in message


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("緑茶 湯のみ ほうじ茶 お弁当", "cp932"),
        ("緑茶 湯のみ ほうじ茶 お弁当", "euc_jp"),
        ("녹차 머그컵 딸기잼 우유", "cp949"),
        ("綠茶 馬克杯 草莓果醬 牛奶", "big5"),
        ("Müsli Café Æbleskiver Jalapeño", "cp1252"),
        ("Café tea mug", "cp1252"),
        ("£5 tea mug", "cp1252"),
    ],
)
def test_code_pages(nprec, write, text, encoding):
    lines = "".join(f"{n},{item}\n" for n in range(3) for item in text.split())
    found = nprec("top", write(f"order,item\n{lines}".encode(encoding)))
    assert set(found.column("item")) == set(text.split())


def test_quotes_between_tabs_may_be_bare_or_enclose_a_cell(nprec, write):
    rows = write("user\titem\n" + '1\t"a\tb"\n' * 300 + '2\t"Heat\n3\tCap\n4\t7"\n')
    assert counts(nprec("top", rows)) == {"a\tb": 1, '"Heat': 1, "Cap": 1, '7"': 1}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("0,1,2\ntea,mug,\ntea,,\n", {"tea": 2, "mug": 1}),
        ("TID,Items\nT1,tea,mug\nT2,tea\n", {"tea": 2, "mug": 1}),
        ("Sales\n\nid,Item 1,Item 2,note\n7,tea,mug,x\n  \n9,tea,,x\n,,,\n", {"tea": 2, "mug": 1}),
        ("T1 I1 I2\nT2 I1\n", {"I1": 2, "I2": 1}),
        ("".join(f"{n} 70\n" for n in range(12)), {"70": 12}),
        ("0 1 2\n1 2\n2\n", {"0": 1, "1": 2, "2": 3}),
        ("NA,EU\nEU,NA\n", {"NA": 2, "EU": 2}),
        ("@ann,@bo\n@bo\n", {"@ann": 1, "@bo": 2}),
    ],
)
def test_what_is_an_item_in_a_file_of_baskets(nprec, write, lines, expected):
    assert counts(nprec("top", write(lines), "--layout", "baskets")) == expected


LINES = "milk,bread\nmilk,eggs\ntea,jam,milk\nbread\neggs,bread,milk\njam,tea\n"
RARE = "figs,dates\n" + LINES + "quince\n"
DATED = "".join(f"2024-03-{n + 10},{line}\n" for n, line in enumerate(LINES.split() * 2))
REMARKED = (
    "milk,bread,,Remarks\nmilk,eggs,,ok\ntea,jam,milk,ok\nbread,,,ok\neggs,bread,milk,ok\n"
    "jam,tea,,ok\n"
)
ONE_HOT = "milk,tea\n1,1\n1,0\n0,0\n"
MARKED = "a,b,c\n1,1,0\n1,0,1\n0,1,1\n1,0,0\n"
WIDE = "user,Heat,Up\n1,4,\n2,4,5\n3,,1\n"


@pytest.mark.parametrize(
    ("layout", "clean", "saved"),
    [
        ("baskets", LINES, "Sales report,,\n,,\n" + LINES),
        ("baskets", LINES, "# Exported: 2024-03-01\n# Source: till\n" + LINES),
        ("baskets", LINES, f"```csv\n{LINES}```\n"),
        ("baskets", LINES, LINES.replace("\n", "\n\n", 1)),
        ("baskets", "1 2\n2 3\n", "Sales, March\n\n1 2\n2 3\n"),
        ("one-hot", ONE_HOT, ONE_HOT.replace("\n", "\n-,-\n", 1)),
        ("one-hot", ONE_HOT, "milk,tea\nx,x\nx,-\n-,-\n"),
        ("one-hot", ONE_HOT, "id,milk,tea,Total\na,1,1,2\nb,1,0,1\nc,0,0,0\nTotal,2,1,3\n"),
        ("one-hot", MARKED, MARKED + "3,2,2\n"),
        ("one-hot", MARKED, MARKED.replace("\n", "\n3,2,2\n", 1)),
        ("one-hot", MARKED, MARKED.replace("1", "x").replace("0", "") + "3,2,2\n"),
        ("one-hot", MARKED, "id,a,b,c\nA,2,1,0\nB,1.5,0,1\nC,0,1,1\nD,1,0,0\nRazem,4.5,2,2\n"),
        ("one-hot", MARKED, "a,b,c\n2E+00,1,0\n3E+00,0,1\n0E+00,1,1\n4E+00,0,0\n"),
        ("one-hot", MARKED, "a,b,c\n2,1,-\n3,-,1\n-,1,1\n4,-,-\n"),
        ("one-hot", MARKED, "a,b,c\n2,1,\\N\n3,\\N,1\n\\N,1,1\n4,\\N,\\N\n"),
        ("one-hot", MARKED, MARKED + ",,\n0.75,0.5,0.5\n"),
        ("one-hot", MARKED, MARKED + "3,2,2\n0.75,0.50,0.50\n"),
        ("one-hot", MARKED, "a,b,c,Size\n1,1,0,2\n1,0,1,2\n0,1,1,2\n1,0,0,1\n3,2,2,7\n"),
        ("one-hot", MARKED, "Lines,a,b,c\n2,4,1,0\n2,1,0,1\n2,0,1,3\n1,1,0,0\n"),
        ("wide", WIDE, WIDE + "Average,4,3\n"),
        ("wide", WIDE, WIDE + "Total,8,6\nAverage,4,3\n"),
        ("wide", WIDE, WIDE + "Totaal,8,6\n"),
        ("wide", WIDE, "Up,Heat,user\n,4,1\n5,4,2\n1,,3\n"),
        ("wide", WIDE, "3,2,1,movie\n,4,4,Heat\n1,5,,Up\n"),
    ],
)
def test_what_surrounds_the_data_changes_nothing(nprec, write, layout, clean, saved):
    expected = nprec("pairs", write(clean), "--layout", layout).rows
    assert nprec("pairs", write(saved), "--layout", layout).rows == expected != []


@pytest.mark.parametrize(
    ("clean", "saved", "no_items", "items", "odd_item"),
    [
        (LINES, "Left,Right,\n" + LINES, "--header", "--no-header", "Left"),
        ("1 2\n3\n4\n5\n6\n", "Week 3\n1 2\n3\n4\n5\n6\n", "--header", "--no-header", "Week"),
        (LINES, "Till 4\nFirst,Second\n" + LINES, "--header", "--no-header", "Second"),
        (RARE, "Weekly sales,Leeds\n" + RARE, "--header", "--no-header", "Leeds"),
        (RARE, "Corner Shop,Leeds,\n" + RARE, "--header", "--no-header", "Leeds"),
        ("a,b\nc,d\n", "sales,leeds\na,b\nc,d\n", "--header", "--no-header", "leeds"),
        (LINES, REMARKED, "--keep 4", "--keep none", "ok"),
        (LINES * 2, DATED, "--keep 1", "--keep none", "2024-03-10"),
    ],
)
def test_what_may_be_no_item_is_asked_about(nprec, write, clean, saved, no_items, items, odd_item):
    def pairs(content, flags=""):
        return nprec("pairs", write(content), "--layout", "baskets", *flags.split())

    assert no_items in pairs(saved).error and items in pairs(saved).error
    assert pairs(saved, no_items).rows == pairs(clean).rows
    assert odd_item in pairs(saved, items).column("item_x")


def test_a_first_line_that_reads_like_the_items_is_counted_and_named(nprec, write):
    found = nprec("pairs", write("corner shop\n" + RARE), "--layout", "baskets")
    assert set(found.column("n_baskets")) == {"9"}
    assert "corner shop" in found.err and "--header" in found.err


@pytest.mark.parametrize("last", ["1,1,1", "3,2,1", "4,2,2", "0.5,0.5,0.5"])
def test_a_last_row_that_is_no_sum_or_mean_of_the_others_is_a_basket(nprec, write, last):
    found = nprec("pairs", write(f"{MARKED}{last}\n"), "--layout", "one-hot")
    assert set(found.column("n_baskets")) == {"5"}


@pytest.mark.parametrize("absent", ["-", "NA", "\\N"])
@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("a,b\n_,1\n2,1\n3,_\n4,_\n", {"a": 3, "b": 2}),
        ("a,b\n_,x\nx,x\n", {"a": 1, "b": 2}),
        ("a,b,All\nx,x,_\nx,_,x\n_,x,x\n", {"a": 2, "b": 2, "All": 2}),
    ],
)
def test_a_word_for_absence_leaves_its_column_an_item(nprec, write, table, expected, absent):
    found = nprec("top", write(table.replace("_", absent)), "--layout", "one-hot")
    assert counts(found) == expected


def test_na_among_the_ids_of_a_one_hot_table_is_an_id(nprec, write):
    found = nprec("pairs", write("code,a,b\nEU,1,1\nNA,1,0\nUS,0,1\n"), "--layout", "one-hot")
    assert "basket = code" in found.err and set(found.column("n_baskets")) == {"3"}


def test_dashes_under_the_header_are_asked_about_where_dashes_mark_absence(nprec, write, tmp_path):
    words = write("milk,tea\n-,-\nx,x\nx,-\n"), "--layout", "one-hot"
    assert "--no-empty-baskets" in nprec("pairs", *words).error
    assert set(nprec("pairs", *words, "--empty-baskets").column("n_baskets")) == {"3"}
    assert set(nprec("pairs", *words, "--no-empty-baskets").column("n_baskets")) == {"2"}
    nprec("build", *words, "--no-empty-baskets", "-o", tmp_path / "store.duckdb")
    assert set(nprec("pairs", tmp_path / "store.duckdb").column("n_baskets")) == {"2"}


def test_group_names_above_the_header_of_a_side_table(nprec, write):
    users = write("Details,,Values\nuser,country,age\nann,France,30\n", "users.csv")
    found = nprec("top", write("user,item\nann,tea\n"), "--users", users, "--segment", "country")
    assert found.column("country") == ["France"]


ORDERS = [
    {
        "customer": {"id": 7, "address": {"country": country}},
        "notes": [{"text": "gift"}, {"text": "rush"}],
        "lines": [{"sku": sku, "size": {"cm": 3}} for sku in skus],
    }
    for country, skus in [("FR", ["007", "7"]), ("DE", ["7"]), ("FR", [])]
]


@pytest.mark.parametrize("name", ["orders.json", "orders.parquet", "a frame"])
def test_nested_fields_have_dotted_names(tmp_path, name):
    frame, path = pd.DataFrame(ORDERS), tmp_path / name
    frame.to_parquet(path) if "parquet" in name else path.write_text(json.dumps(ORDERS))
    shop = Interactions(frame if "frame" in name else path)
    by_country = shop.top(segment="customer.address.country", where='"lines.size.cm" = 3')
    assert [row[:2] for row in by_country.fetchall()] == [("DE", "7"), ("FR", "7"), ("FR", "007")]


def test_a_record_with_no_id_is_a_basket_and_long_ids_stay_whole(nprec, write):
    records = [{"items": [{"id": 10**22 + n} for n in range(size)]} for size in (1, 2)]
    found = nprec("top", write(json.dumps(records), "orders.json"))
    assert counts(found) == {str(10**22): 2, str(10**22 + 1): 1}


@pytest.mark.parametrize(
    ("line", "notes"),
    [
        ("pairs ga4_not_set.csv", ["2 rows with no basket", "event_name: purchase (3 rows)."]),
        ("pairs null_words.csv", ["3 rows with no basket, 2 rows with no item", "No rows"]),
        ("top shopify_online.csv --items shopify_products.csv", ["Variant SKU", "3 of 3 items"]),
        ("top refunded_in_full.csv", ["2 rows cancelled by a return"]),
        (
            "top placeholder_date.csv --since 90d",
            [
                "1 row dated in the future",
                "from 2023-12-04 00:00:00 to the last event, at 2024-03-03",
            ],
        ),
        ("related guests.csv a --by count --min-users 3", ["No rows"]),
        ("related stock_changes.csv A --by count --items-where 'stock > 0'", ["No rows"]),
    ],
)
def test_what_is_said(run, line, notes):
    found = run(line)
    assert found.code == 0 and [note for note in notes if note not in found.err] == [], found.err


def test_python_users_see_the_choices(caplog):
    with caplog.at_level("WARNING", "nprec_sql"):
        Interactions(CASES / "empty_sku.csv").top()
    assert "item = Listing ID (SKU is mostly blank)" in caplog.text


def test_a_column_that_turns_blank_far_down_stops_the_run(nprec, write):
    rows = write("order,sku\n" + "1,a\n" * 300 + ",b\n" * 400)
    assert "400 of 700 rows" in nprec("top", rows).error
    assert counts(nprec("top", rows, "--basket", "order")) == {"a": 1}


def test_a_return_cancels_only_as_much_as_it_returns(nprec, write):
    rows = write("order,sku,qty\n1,a,2\n1,a,-1\n1,b,0.1\n1,b,0.2\n1,b,-0.3\n2,c,1\n3,c,-1\n")
    assert counts(nprec("top", rows)) == {"a": 1, "c": 1}


def test_a_return_in_a_later_batch_cancels_the_stored_sale(write, tmp_path):
    sales = write("order,sku,qty\n1,a,1\n1,b,1\n2,a,1\n")
    stored = Interactions(Interactions(sales).build(tmp_path / "store.duckdb"))
    stored.update(write("order,sku,qty\n1,b,-1\n", "returns.csv"))
    assert stored.top().fetchall() == [("a", 1, 2)] and stored.pairs("a").fetchall() == []


def test_integer_ids_stay_integers_beside_words_for_a_blank(nprec, write):
    rows = write("order,sku\n1,5.0\n1,\\N\n2,5.0\n2,NULL\n3,6.0\n")
    assert counts(nprec("top", rows)) == {"5": 2, "6": 1}


def test_wilson_takes_minus_one_for_down_and_refuses_stars(nprec, write):
    votes = write("item,vote\n" + "a,1\n" * 9 + "a,-1\nb,1\nc,-1\n")
    scores = [round(float(it), 4) for it in nprec("top", votes, "--by", "wilson").column("score")]
    assert scores == [0.5958, 0.2065, 0]
    assert "damped_mean" in nprec("top", CASES / "reviews_no_user.csv", "--by", "wilson").error


def test_only_top_does_without_a_basket(run):
    assert "--basket" in run("related reviews_no_user.csv").error
    assert "--layout wide" in run("top two_sheets.xlsx --sheet Ratings").error


PAID = "\"Financial Status\" = 'paid'"


def test_an_order_is_paid_on_all_its_lines(nprec):
    words = "pairs", CASES / "shopify_online.csv", "--where", PAID
    assert nprec(*words).column("n_xy") == ["2", "2"]
    assert nprec(*words, "--order-field", "none").rows == []


def test_a_store_keeps_an_order_s_fields_even_from_a_batch_of_one(write, tmp_path):
    header, first, second, *_ = (CASES / "shopify_online.csv").read_text().splitlines()
    stored = Interactions(Interactions(CASES / "shopify_online.csv").build(tmp_path / "s.duckdb"))
    stored.update(write(f"{header}\n{first}\n{second}\n".replace("#1001", "#1009")))
    assert stored.pairs("T1", where=PAID).select("n_xy").fetchall() == [(3,)]


def test_a_catalogue_with_no_usual_name_is_keyed_by_its_values(nprec, write):
    catalogue = write("shelf,thing,title\n1,tea,Green tea\n2,mug,Mug\n")
    found = nprec("top", CASES / "basket_none.csv", "--items", catalogue)
    assert found.column("label") == ["Green tea", "Mug"] and "is thing" in found.err


@pytest.mark.parametrize("items", [[], ["brush"]])
def test_an_empty_row_of_a_one_hot_table_is_a_basket(nprec, write, tmp_path, items):
    path, store = CASES / "onehot_empty_rows.csv", tmp_path / "store.duckdb"
    nprec("build", path, "--layout", "one-hot", "-o", store)
    for found in (
        nprec("pairs", path, *items, "--layout", "one-hot"),
        nprec("pairs", store, *items),
    ):
        assert (found.rows[0]["n_baskets"], found.rows[0]["lift"]) == ("5", "2.5")
        assert "Left out" not in found.err
    nprec("update", store, write("Trans,brush,polish,bag\n6,0,0,0\n7,0,0,1\n,,,\n"))
    assert nprec("pairs", store, *items).rows[0]["n_baskets"] == "7"


def test_fold_case_merges_unicode_forms_and_users(nprec, write):
    rows = write("user,item\nAnn,café\nann,CAFÉ\nbo,cafe\u0301\ncy,café\n")
    assert counts(nprec("top", rows, "--fold-case")) == {"café": 3}
    assert "--fold-case" in nprec("top", rows).err


def test_online_retail_has_112_pairs_of_spellings(datasets):
    shop = Interactions(datasets / "online-retail" / "online_retail.csv.gz", quantity="none")
    assert len(shop.top(k=9999)) - len(shop.top(k=9999, fold_case=True)) == 112
