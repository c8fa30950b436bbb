"""Start-up, reading, top, memory, growth and the store, each beside a yardstick or a bound."""

import argparse
import logging
import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import duckdb

from benchmarks.timing import NPREC, print_header, print_row, race, run_once
from benchmarks.workloads import CACHE, GENERATED, journey, workload
from nprec_sql import Interactions

PANDAS = [sys.executable, Path(__file__).with_name("pandas_scripts.py")]
OUTPUT = ["-o", CACHE / "out.parquet"]
ORDERS = "generated-orders"


def compare(title, ours, yardstick, name, rounds=3):
    timings = race({"ours": ours, "yardstick": yardstick}, rounds, timeout=600)
    report(title, timings["ours"].seconds, timings["yardstick"].seconds, name)


def report(title, seconds, yardstick, name):
    print_row(
        title, f"{seconds:.2f} s", f"{yardstick:.2f} s ({name})", f"{seconds / yardstick:.2f}"
    )


def seconds_of(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def start_up():
    imports = [sys.executable, "-c", "import duckdb, jinja2, typer"]
    compare(
        "a small query",
        [*NPREC, "related", "data/shop/orders.csv", "gin"],
        imports,
        "the imports",
        51,
    )


def pandas():
    source = workload("gowalla")
    ours = [*NPREC, "related", source, 100, "--by", "cosine", "--min-count", 1]
    compare("one item of 1 M rows", ours, [*PANDAS, "one_item", source, 100], "pandas", 5)
    source = workload("generated-ratings")
    for job, name in [("top", "pandas"), ("trusting_top", "pandas, not looking for repeats")]:
        compare("top of 25 M ratings", [*NPREC, "top", source], [*PANDAS, job, source], name)


def reading():
    source = workload(ORDERS)
    connection = duckdb.connect()
    connection.execute("set enable_progress_bar = false")
    bare = "create or replace table rows as from read_csv(?, all_varchar = true)"
    yardstick = median(
        seconds_of(lambda: connection.execute(bare, [str(source)])) for _ in range(3)
    )
    ours = median(seconds_of(lambda: Interactions(source)) for _ in range(3))
    report("reading 10 M rows", ours, yardstick, "read_csv")


def options():
    plain = [*NPREC, "related", journey("transactions"), "--items", journey("products"), *OUTPUT]
    rules = ["--fallback", "--category", "product_type", "--items-where", "brand = 'National'"]
    compare("fallback and a rule", [*plain, *rules], plain, "plain related")
    compare(
        "the same, with a cap", [*plain, *rules, "--max-per-category", 3], plain, "plain related"
    )
    compare("evaluate", [*NPREC, "evaluate", journey("transactions")], plain, "plain related")


def memory():
    command = [*NPREC, "related", workload(ORDERS), *OUTPUT]
    timing = run_once([*command, "--memory-limit", "1GB"], 600)
    print_row(
        "10 M rows under --memory-limit 1GB",
        f"{timing.seconds:.2f} s",
        f"{timing.megabytes:,.0f} MB resident",
        "",
    )


def growth():
    def related(share):
        shape = replace(GENERATED[ORDERS], baskets=round(GENERATED[ORDERS].baskets * share))
        return [
            *NPREC,
            "related",
            workload(f"{ORDERS}-{share}" if share != 1 else ORDERS, shape),
            *OUTPUT,
        ]

    compare("10 M rows", related(1), related(0.1), "1 M rows")
    compare("100 M rows", related(10), related(1), "10 M rows", 1)


def store():
    source, stored = workload(ORDERS), CACHE / "orders.duckdb"
    old, new = CACHE / "old.csv", CACHE / "new.csv"
    duckdb.execute("set enable_progress_bar = false")
    rows = duckdb.read_csv(str(source))
    rows.filter("basket < 990000").write_csv(str(old))
    rows.filter("basket >= 990000").write_csv(str(new))
    stored.unlink(missing_ok=True)
    build = run_once([*NPREC, "build", old, "-o", stored], 600)
    copy = shutil.copy(stored, CACHE / "updated.duckdb")
    report(
        "update by 1%", run_once([*NPREC, "update", copy, new], 600).seconds, build.seconds, "build"
    )
    with Interactions(copy) as shop:
        best = [item for item, *_ in shop.top(k=50_000).fetchall()]
        for title, items in [
            ("the 5 bestsellers", best[:5]),
            ("5 middling items", best[5000:5005]),
        ]:
            one = median(seconds_of(lambda x=x: shop.related(x).fetchall()) for x in items)
            cart = median(
                seconds_of(lambda x=x: shop.cart(x).fetchall())
                for x in (items[:3], items[1:4], items[2:])
            )
            print_row(
                f"stored, in process: {title}",
                f"{1000 * one:.0f} ms; a cart of three {1000 * cart:.0f} ms",
                "",
                "",
            )
    compare(
        "stored, one item",
        [*NPREC, "related", copy, best[5000]],
        [*NPREC, "--version"],
        "nprec --version",
        7,
    )


def main():
    parts = {
        part.__name__: part for part in (start_up, pandas, reading, options, memory, store, growth)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    logging.disable(logging.WARNING)
    print_header("Job", "nprec", "Yardstick", "Time ÷ yardstick")
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
