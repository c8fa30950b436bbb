"""Links found in shuffled data, and the quality of lists beside other libraries'.

Every setting is chosen on a validation split, a peer's by its gain and ours by evaluate, and only
then scored on a separate test split. Whatever is computed is kept in the cache's folder quality/:
empty that after a change to the lists. Name some sets on the command line to run only those.
"""

import logging
import sys
from operator import itemgetter
from statistics import geometric_mean
from typing import NamedTuple

import pandas as pd
import similaripy

from benchmarks.shuffling import shuffled
from benchmarks.splits import LARGE, SETS, TEST, VALIDATION, Quality, Split, numbered
from benchmarks.timing import print_header, print_row
from benchmarks.workloads import CACHE
from nprec_sql import Interactions
from nprec_sql.verbs.evaluation.lists import GRID

K = 10
SHUFFLED_SETS = ("Online Retail", "Complete Journey", "MovieLens", "groceries")
SHUFFLES = 5
TESTS_OF_A_LINK = {
    "`llr` ≥ 10.83": {"by": "llr", "min_score": 10.83},
    "`real`": {"only_real": True},
}


def cached(compute, *key):
    path = CACHE / "quality" / f"{' '.join(map(str, key))}.parquet"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        compute().to_parquet(path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)
    return pd.read_parquet(path)


def rows_of(name):
    return cached(lambda: numbered(SETS[name]()), name, "rows")


def links_in(rows):
    """The number of list entries that pass each test."""
    shop = Interactions(rows[["basket", "item"]], threads=1)
    return pd.DataFrame([{name: len(shop.related(**it)) for name, it in TESTS_OF_A_LINK.items()}])


def print_shuffle_test(name):
    rows = rows_of(name)
    true = cached(lambda: links_in(rows), name, "links").iloc[0]
    found = pd.concat(
        cached(lambda seed=seed: links_in(shuffled(rows, seed)), name, "links", seed)
        for seed in range(SHUFFLES)
    )
    for test, shares in (found / true).items():
        spread = f"{shares.min():.1%} to {shares.max():.1%}"
        print_row(name, test, f"{true[test]:,}", f"{shares.mean():.1%}", spread)


def shrunk_cosine(by_item, shrink):
    return similaripy.cosine(by_item, k=K + 1, shrink=shrink, verbose=False)


def rp3beta(by_item, beta):
    return similaripy.rp3beta(by_item, k=K + 1, alpha=1, beta=beta, verbose=False)


def damped_lift(by_item, damping):
    """n_xy / (n_y + damping), which orders an item's list as a damped lift does."""
    damped = by_item.multiply(1 / (by_item.sum(axis=1) + damping))
    return similaripy.dot_product(by_item, damped.T.tocsr(), k=K + 1, verbose=False)


PEERS = {
    "shrunk cosine": (shrunk_cosine, [0, 10, 30, 100, 300, 1000]),
    "RP3beta": (rp3beta, [0, 0.15, 0.3, 0.45, 0.6]),
    "damped lift": (damped_lift, [3, 10, 30, 100, 300, 1000]),
}


def peer_lists(name, split, peer, value):
    def compute():
        scores = PEERS[peer][0](split.by_item, value).tocoo()
        x, y = split.sold[scores.row], split.sold[scores.col]
        pairs = pd.DataFrame({"item_x": x, "item_y": y, "score": scores.data})[x != y]
        best_first = pairs.query("score > 0").sort_values("score", ascending=False, kind="stable")
        return best_first.groupby("item_x").head(K)[["item_x", "item_y"]]

    return cached(compute, name, split.part, peer, value)


def best_peer(name, validation):
    settings = [(peer, value) for peer, (_, values) in PEERS.items() for value in values]
    return max(settings, key=lambda it: validation.score(peer_lists(name, validation, *it)).gain)


def flags(setting):
    return " ".join(
        f"--{name.replace('_', '-')} {value}".removesuffix(".0").removesuffix(" True")
        for name, value in setting.items()
    )


def our_lists(name, split, setting):
    def compute():
        return Interactions(split.train, threads=1).related(**setting).select("item_x, item_y").df()

    return cached(compute, name, split.part, "nprec", flags(setting))


def advice(name, **given):
    """What evaluate recommends when it holds out the validation part, and its gain there."""

    def compute():
        rows = rows_of(name).query(f"part <= {VALIDATION}")
        if "time" not in rows:  # evaluate splits at a date, so each part gets a day
            rows["time"] = pd.to_datetime(rows["part"], unit="D", origin="2020-01-01")
        start = rows.query(f"part == {VALIDATION}")["time"].min()
        shop = Interactions(rows.drop(columns="part"), threads=1)
        return shop.evaluate(holdout=start, **given).df()

    [best] = cached(compute, name, "evaluate", *given).query("recommended").to_dict("records")
    return {option: best[option] for option in GRID if pd.notna(best[option])} | given, best["gain"]


class Entrant(NamedTuple):
    setting: str
    quality: Quality


def compare(name):
    rows = rows_of(name)
    validation, test = Split(rows, VALIDATION), Split(rows, TEST)
    peer, advised = best_peer(name, validation), [advice(name), advice(name, fallback=True)]
    ours = {"defaults": {}, "advised": advised[0][0], "chosen": max(advised, key=itemgetter(1))[0]}
    return {"peer": Entrant("{} {}".format(*peer), test.score(peer_lists(name, test, *peer)))} | {
        role: Entrant(f"`{flags(setting)}`", test.score(our_lists(name, test, setting)))
        for role, setting in ours.items()
    }


def ratio(entrants, ours, figure):
    return getattr(entrants[ours].quality, figure) / getattr(entrants["peer"].quality, figure)


def print_comparison(results):
    """Our figures are divided by the peer's."""
    figures = {"gain": "Gain", "hit_rate": "Hit rate", "tail_hit_rate": "Tail hit rate"}
    print_header("nprec", "Sets", *figures.values())
    for ours in ("defaults", "advised", "chosen"):
        for names in filter(None, ([*results], [name for name in results if name in LARGE])):
            means = (geometric_mean(ratio(results[n], ours, it) for n in names) for it in figures)
            print_row(ours, len(names), *(f"{mean:.3f}" for mean in means))
    print()
    print_header(
        "Data", "Best peer", "Its gain", "Chosen flags", *figures.values(), "With the bestseller"
    )
    for name, entrants in results.items():
        peer, ours = entrants["peer"], entrants["chosen"]
        ratios = (f"{ratio(entrants, 'chosen', figure):.2f}" for figure in figures)
        shares = f"{ours.quality.with_bestseller:.0f}% ({peer.quality.with_bestseller:.0f}%)"
        print_row(name, peer.setting, f"{peer.quality.gain:.2f}%", ours.setting, *ratios, shares)


def main(names):
    logging.disable(logging.WARNING)
    print_header("Data", "Test", "Entries on the true data", "On shuffled data", "Range")
    for name in filter(SHUFFLED_SETS.__contains__, names):
        print_shuffle_test(name)
    print()
    print_comparison({name: compare(name) for name in names})


if __name__ == "__main__":
    main(sys.argv[1:] or [*SETS])
