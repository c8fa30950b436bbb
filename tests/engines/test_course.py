"""The course data, loaded into a warehouse, gives the published answers."""

import csv
import gzip
import time

import pytest

from nprec_sql import Interactions
from tests.support import records
from tests.test_published import assert_printed_as


def load_ratings(engine, path):
    if engine.name == "spark":
        schema = "userId int, movieId int, rating double, timestamp long"
        engine.connection.read.csv(str(path), schema, header=True).write.saveAsTable("course")
        return
    columns = '"userId" integer, "movieId" integer, rating real, "timestamp" bigint'
    engine.connection.execute(f"create table course ({columns})")
    with engine.connection.cursor().copy("copy course from stdin (format csv, header)") as copy:
        copy.write(gzip.decompress(path.read_bytes()))
    engine.connection.execute("analyze course")
    engine.connection.commit()


@pytest.mark.only_on("postgres", "spark")
def test_the_published_answers(engine, datasets):
    load_ratings(engine, datasets / "course/ratings.csv.gz")
    shop = Interactions("course", connection=engine.connection)
    found = {}
    for verb, ids, options in [
        ("top", [], {"k": 50}),
        ("related", [260], {"by": "confidence"}),
        ("related", [2761], {"by": "lift"}),
    ]:
        start = time.perf_counter()
        rows = records(getattr(shop, verb)(*ids, **options))
        print(f"{engine.name}: {verb} {ids} took {time.perf_counter() - start:.1f} s")
        for row in rows:
            if verb == "top":
                found |= {(by, str(row["item"]), ""): row[by] for by in ("mean", "damped_mean")}
            else:
                found[options["by"], str(row["item_x"]), str(row["item_y"])] = row["score"]
    with (datasets / "published.csv").open() as file:
        figures = [row for row in csv.DictReader(file) if row["dataset"].startswith("course")]
    assert len(figures) == 24
    for figure in figures:
        assert_printed_as(
            found[figure["measure"], figure["item_x"], figure["item_y"]], figure["value"]
        )
