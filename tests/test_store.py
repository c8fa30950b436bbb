"""A stored database answers as its source does, and survives whatever happens to an update."""

import shutil
import signal
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

from nprec_sql import DataError, Interactions
from nprec_sql.backends.store.file import FORMAT
from nprec_sql.counting import keeping
from tests.engines.questions import QUESTIONS, TABLES
from tests.engines.test_same_answers import ask, local_answer
from tests.support import (
    COMMAND,
    FIVE_FILMS,
    ORDERS,
    PRODUCTS,
    ROOT,
    assert_same_rows,
)

FRAMES = {name: pd.DataFrame(rows) for name, rows in TABLES.items()}


def contents(path):
    views = ["interactions", "catalogue", "item_counts", "item_ratings", "pair_scores", "related"]
    with duckdb.connect(path, read_only=True) as connection:
        return {view: sorted(connection.table(view).fetchall(), key=repr) for view in views}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    source = Interactions(FRAMES["orders"], items=FRAMES["products"], users=FRAMES["people"])
    return Interactions(source.build(tmp_path_factory.mktemp("store") / "shop.duckdb"))


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_same_rows_as_from_the_source(stored, name):
    verb, ids, options = QUESTIONS[name]
    own = {option: value for option, value in options.items() if option not in ("items", "users")}
    assert_same_rows(ask(stored, verb, ids, own), local_answer(name))


@pytest.mark.parametrize(
    "line",
    [
        "related gin chai --fallback",
        "top --item sku --by trending",
        "cart gin tea --items-where stock>9",
        "evaluate --by llr",
    ],
)
def test_the_cli_gives_the_same_text(nprec, tmp_path, line):
    verb, *words = line.split()
    nprec("build", ORDERS, "--items", PRODUCTS, "-o", tmp_path / "shop.duckdb")
    assert (
        nprec(verb, tmp_path / "shop.duckdb", *words).rows
        == nprec(verb, ORDERS, *words, "--items", PRODUCTS).rows
    )


def test_a_batch_may_be_spelt_differently(nprec, write, tmp_path):
    store = tmp_path / "s.duckdb"
    nprec("build", write("user,item,rating,date\n1,5,4.5,2024-01-20\n"), "-o", store)
    assert (
        nprec(
            "update", store, write("Item;Date;User;Rating;Shop\n5.0;21.01.2024;1.0;2,5;north\n")
        ).code
        == 0
    )
    [row] = nprec("top", store, "--since", "2024-01-01").rows
    assert (row["count"], row["mean"]) == ("1", "2.5")
    assert nprec("top", store, "--segment", "shop").column("Shop") == ["", "north"]


def test_integer_ids_stay_integers(tmp_path):
    source = Interactions(pd.DataFrame({"basket": [1, 1], "item": [10, 9]}))
    shop = Interactions(source.build(tmp_path / "s.duckdb"))
    assert shop.pairs(9).fetchall() == source.pairs(9).fetchall()
    assert shop.pairs().fetchall() == source.pairs().fetchall()


def test_with_too_many_pairs_to_store_they_are_counted_when_asked(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_PAIRS", 4)
    source = Interactions(FIVE_FILMS)
    shop = Interactions(source.build(tmp_path / "s.duckdb"))
    assert shop.pairs(2).fetchall() == source.pairs(2).fetchall()
    assert len(shop.query("from pair_counts")) == 12


@pytest.fixture
def films(tmp_path):
    return Interactions(FIVE_FILMS).build(tmp_path / "films.duckdb")


@pytest.mark.parametrize(
    "batch", ["user,item,title\nF,1,x\nF,2,y,z\n", "user,film title\nF\n", "item\n1\n"]
)
def test_a_bad_batch_changes_nothing(nprec, write, films, batch):
    before = contents(films)
    assert nprec("update", films, write(batch)).code == 1
    assert contents(films) == before


def test_a_second_writer_is_refused(nprec, films):
    hold = f"import duckdb; c = duckdb.connect({str(films)!r}); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        assert "Nothing was changed" in nprec("update", films, FIVE_FILMS).error
        other.communicate(b"\n")


# Runs a command whose process is killed as soon as one step of the writing has returned.
KILLED_AFTER = """
import os, signal, sys
from nprec_sql.backends.store import writing
from nprec_sql.verbs.storing import updating
from nprec_sql.cli import app

step, *words = sys.argv[1:]
module = updating if hasattr(updating, step) else writing
original = getattr(module, step)

def then_die(*arguments):
    original(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(module, step, then_die)
app.run(words)
"""


def killed_after(step, *words):
    process = subprocess.run([sys.executable, "-c", KILLED_AFTER, step, *words], check=False)
    assert process.returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("step", "flags", "has_happened"),
    [
        ("restrict", [], False),
        ("_commit", [], True),
        ("_commit", ["--delete", "user = 'A'"], False),
        ("write_whole", ["--delete", "user = 'A'"], True),
    ],
)
def test_a_killed_update_leaves_the_old_state_or_the_new(
    nprec, films, write, tmp_path, step, flags, has_happened
):
    batch = write("user,item\nF,4\nF,5\n")
    whole = shutil.copy(films, tmp_path / "whole.duckdb")
    assert nprec("update", whole, batch, *flags).code == 0
    old, new = contents(films), contents(whole)
    assert old != new
    killed_after(step, "update", films, batch, *flags)
    assert contents(films) == (new if has_happened else old)
    assert nprec("update", films, batch, *flags).code == 0
    assert contents(films) == new


def test_an_update_removes_what_a_killed_one_left_of_its_own_file(nprec, films, tmp_path):
    other = shutil.copy(films, tmp_path / "other.duckdb")
    killed_after("_commit", "update", other, "--delete", "user = 'A'")
    [of_the_other] = tmp_path.glob(".nprec-*")
    killed_after("_commit", "update", films, "--delete", "user = 'A'")
    assert len(list(tmp_path.glob(".nprec-*/draft"))) == 2
    assert nprec("update", films, "--delete", "user = 'B'").code == 0
    assert list(tmp_path.glob(".nprec-*")) == [of_the_other]


def test_a_log_is_private_counts_only_when_whole_and_goes_with_a_deletion(nprec, films, write):
    films.chmod(0o600)
    old, log = contents(films), films.with_suffix(".duckdb.wal")
    killed_after("_commit", "update", films, write("user,item\nZebedee,4\nZebedee,5\nG,4\n"))
    written = log.read_bytes()
    assert b"Zebedee" in written
    assert log.stat().st_mode & 0o777 == 0o600
    for length in (len(written) // 2, len(written) - 1):  # as if killed during the commit
        log.write_bytes(written[:length])
        assert contents(films) == old
    log.write_bytes(written)
    assert "Deleted 2 rows" in nprec("update", films, "--delete", "user = 'Zebedee'").err
    assert not log.exists()
    assert b"Zebedee" not in films.read_bytes()
    assert nprec("top", films, "--where", "user = 'G'").column("item") == ["4"]


def test_a_build_over_a_killed_update_does_not_take_in_its_log(nprec, films, write):
    built = contents(films)
    killed_after("_commit", "update", films, write("user,item\nF,4\nF,5\n"))
    assert nprec("build", FIVE_FILMS, "-o", films).code == 0
    assert contents(films) == built


# Runs a command on what behaves as a full disk: no file may grow past a size.
SIZE_LIMITED = """
import resource, sys
from nprec_sql.cli import app

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
sys.exit(app.run(sys.argv[2:]))
"""


@pytest.mark.parametrize(
    ("limit", "flags", "code"),
    [(2_000, [], 1), (500_000, [], 0), (500_000, ["--delete", "user = 'A'"], 1)],
    ids=["no room for the log", "room for the log alone", "no room for a new file"],
)
def test_a_full_disk_gives_success_or_the_old_state(
    nprec, films, write, tmp_path, limit, flags, code
):
    batch = write("user,item\nF,4\nF,5\n")
    whole = shutil.copy(films, tmp_path / "whole.duckdb")
    nprec("update", whole, batch, *flags)
    expected = contents(films if code else whole)
    command = [sys.executable, "-c", SIZE_LIMITED, str(limit), "update", films, batch, *flags]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == code, process.stderr
    assert (
        "File too large. Nothing was changed." if code else "The update is saved, but in"
    ) in process.stderr
    assert contents(films) == expected
    assert nprec("update", films, batch, *flags).code == 0
    assert contents(films) == contents(whole)


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ("update nprec_about set format = 99", "Upgrade"),
        ("drop table nprec_about", "did not write"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_and_untouched(nprec, films, change, part):
    with duckdb.connect(films) as connection:
        connection.execute(change)
    before = films.read_bytes()
    for words in (
        ["top", films],
        ["update", films, FIVE_FILMS],
        ["build", FIVE_FILMS, "-o", films],
    ):
        assert part in nprec(*words).error
    assert films.read_bytes() == before


def test_an_object_sees_a_file_that_was_built_again(films):
    shop = Interactions(films)
    assert len(shop.top()) == 5
    subprocess.run([*COMMAND, "build", ORDERS, "-o", films], check=True)
    assert shop.top(k=1).fetchall()[0][0] == "bananas"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_file_of_each_format_opens_and_updates(nprec, write, tmp_path, number):
    shutil.unpack_archive(ROOT / f"tests/stores/format-{number}.zip", tmp_path)
    path = tmp_path / f"format-{number}.duckdb"

    def format_of_file():
        with duckdb.connect(path, read_only=True) as connection:
            return connection.sql("select format from nprec_about").fetchall()[0][0]

    before = path.read_bytes()
    for verb, *ids in (["pairs"], ["pairs", 2], ["top"]):
        assert nprec(verb, path, *ids).rows == nprec(verb, FIVE_FILMS, *ids).rows
    assert (format_of_file(), path.read_bytes()) == (number, before)
    assert nprec("update", path, write("user,item\nF,4\nF,5\n")).code == 0
    assert format_of_file() == FORMAT
    whole = write(FIVE_FILMS.read_text() + "F,4,\nF,5,\n")
    assert contents(path) == contents(Interactions(whole).build(tmp_path / "whole.duckdb"))


def test_only_a_store_is_built_over(write):
    with pytest.raises(DataError, match="not a stored database"):
        Interactions(FIVE_FILMS).build(write("notes", "notes.duckdb"))
