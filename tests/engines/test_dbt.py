"""sql/ as a dbt package, installed as its users install it. NPREC_DBT names the dbt command."""

import json
import os
import shutil
import subprocess
from types import SimpleNamespace

import duckdb
import pytest

from nprec_sql import Interactions
from tests.engines.loading import load, run
from tests.engines.questions import COLUMNS, TABLES
from tests.engines.servers import PASSWORD
from tests.engines.test_same_answers import FRAMES, ask
from tests.oracle import MEASURES
from tests.support import ROOT, assert_same_rows

pytestmark = [
    pytest.mark.only_on("duckdb", "postgres"),
    pytest.mark.skipif("NPREC_DBT" not in os.environ, reason="set NPREC_DBT to the dbt command"),
]
SOURCE = {f"nprec_{role}": column for role, column in COLUMNS.items()} | {
    "nprec_source": "dbt_orders"
}


@pytest.fixture(scope="session")
def project(engine, tmp_path_factory):
    folder, package = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("package")
    shutil.copytree(ROOT / "sql", package / "sql")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Package"]):
        subprocess.run(["git", *words], cwd=package, check=True, capture_output=True)
    if engine.name == "duckdb":
        output = {"type": "duckdb", "path": str(folder / "shop.duckdb")}
    else:
        login = {"user": "nprec", "password": PASSWORD, "dbname": "postgres", "schema": "public"}
        output = {"type": "postgres", "host": "127.0.0.1", "port": engine.port, **login}
    files = {
        "dbt_project.yml": {"name": "shop", "config-version": 2, "profile": "shop"},
        "profiles.yml": {"shop": {"target": "test", "outputs": {"test": output}}},
        "packages.yml": {
            "packages": [
                {
                    "git": package.as_uri(),
                    "subdirectory": "sql",
                    "revision": "main",
                    "warn-unpinned": False,
                }
            ]
        },
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))

    def connected(action):
        if engine.name == "postgres":
            return action(engine)
        with duckdb.connect(output["path"]) as connection:
            return action(SimpleNamespace(name="duckdb", connection=connection))

    def dbt(*words):
        environment = os.environ | {"DO_NOT_TRACK": "1", "DBT_PROFILES_DIR": str(folder)}
        done = subprocess.run(
            [os.environ["NPREC_DBT"], *words],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-3000:]
        return done.stdout

    connected(lambda target: [load(target, f"dbt_{name}", rows) for name, rows in TABLES.items()])
    dbt("deps")

    def check(variables, questions):
        log = dbt("build", "--vars", json.dumps(SOURCE | variables))
        assert "ERROR=0" in log
        for verb, (ids, options) in questions.items():
            expected = ask(Interactions(FRAMES["orders"]), verb, ids, options)
            rows = connected(lambda target, verb=verb: run(target, f"select * from nprec_{verb}"))
            assert_same_rows([dict(zip(expected[0], row, strict=True)) for row in rows], expected)

    return check


def test_the_defaults_are_pythons(project):
    project(
        {"nprec_verbs": ["related", "top", "pairs"]},
        dict.fromkeys(["related", "top", "pairs"], ([], {})),
    )


@pytest.mark.parametrize("by", [by for by in MEASURES if by != "llr"])
def test_related_by_each_measure(project, by):
    project({"nprec_verbs": ["related"], "nprec_by": by}, {"related": ([], {"by": by})})


def test_top_in_segments(project):
    variables = {
        "nprec_verbs": ["top"],
        "nprec_segment": ["shop", "users.age"],
        "nprec_users": "dbt_people",
    }
    project(variables, {"top": ([], {"segment": ["shop", "age"], "users": FRAMES["people"]})})


@pytest.mark.parametrize(("verb", "ids"), [("related", []), ("cart", ["A", "é"])])
def test_fallback_and_rules(project, verb, ids):
    options = {
        "label": "title",
        "fallback": True,
        "category": ["shelf"],
        "max_per_category": 2,
        "items_where": "stock > 0",
    }
    variables = {f"nprec_{name}": value for name, value in options.items()}
    variables |= {"nprec_verbs": [verb], "nprec_seeds": ids, "nprec_items": "dbt_products"}
    project(variables, {verb: (ids, options | {"items": FRAMES["products"]})})
