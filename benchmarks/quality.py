"""Hit rates beside similaripy and LensKit.

Every method's settings are chosen on a validation split and scored on a later, separate test split.
Peers take the setting with the best hit rate plus tail hit rate. Against each peer, nprec takes the
setting whose worse ratio to it, of the two rates, is best. One scorer here measures them all.
"""

import logging
import math

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.timing import print_header, print_row
from benchmarks.workloads import dataset, journey
from nprec_sql import Interactions

K = 10
OURS = [
    *({"by": by, "min_count": 2} for by in ("llr", "confidence", "jaccard", "cosine")),
    *({"by": "damped_cosine", "damping": d, "min_count": 1} for d in (3, 10, 30, 100, 300, 1000)),
    *({"by": "damped_association", "damping": d, "min_count": 2} for d in (3, 10, 30, 100)),
]
OURS += [setting | {"fallback": True} for setting in OURS]


def complete_journey():
    rows = pd.read_parquet(journey("transactions")).query("quantity > 0")
    part = np.digitize(rows["week"], [37, 45])
    return pd.DataFrame({"basket": rows["basket_id"], "item": rows["product_id"], "part": part})


def movielens():
    rows = pd.read_csv(dataset("movielens-small/ratings.csv")).query("rating >= 4")
    part = np.maximum(rows["userId"] % 5 - 2, 0)
    return pd.DataFrame({"basket": rows["userId"], "item": rows["movieId"], "part": part})


def online_retail():
    rows = pd.read_csv(
        dataset("online-retail/online_retail.csv.gz"), dtype={"InvoiceNo": str}
    ).query("Quantity > 0")
    start = pd.to_datetime(rows["InvoiceDate"]).groupby(rows["InvoiceNo"]).transform("min")
    part = (start >= "2011-08-15").astype(int) + (start >= "2011-10-15")
    return pd.DataFrame({"basket": rows["InvoiceNo"], "item": rows["StockCode"], "part": part})


def as_matrix(rows, shape):
    return sparse.csr_matrix(
        (np.ones(len(rows), np.float32), (rows["basket"], rows["item"])), shape
    )


class Split:
    """Counts the parts before `part`, and tests on that part."""

    def __init__(self, rows, part):
        self.train = rows.loc[rows["part"] < part, ["basket", "item"]]
        self.shape = rows["basket"].max() + 1, rows["item"].max() + 1
        # similaripy fails on empty rows and columns.
        self.sold = np.unique(self.train["item"])
        counted = as_matrix(self.train, self.shape)[np.unique(self.train["basket"])]
        self.by_item = counted.T.tocsr()[self.sold]
        self.shop = Interactions(self.train)
        held_out = as_matrix(rows[rows["part"] == part], self.shape)
        self.test = held_out[np.diff(held_out.indptr) > 1]
        counts = self.train["item"].value_counts()
        self.is_tail = np.ones(self.shape[1])
        self.is_tail[counts.index[: math.ceil(len(counts) / 100)]] = 0

    def score(self, lists):
        """Hit rate and tail hit rate, in %, as evaluate defines them."""
        listed = sparse.csr_matrix(
            (np.ones(len(lists)), (lists["item_x"], lists["item_y"])), (self.shape[1],) * 2
        )
        hits, sizes = (self.test @ listed).multiply(self.test), np.diff(self.test.indptr)
        weights = 1 / (sizes * (sizes - 1.0))
        tail_targets = (self.test @ self.is_tail / sizes).sum()
        return 100 * np.array(
            [
                (hits @ np.ones(self.shape[1]) * weights).mean(),
                hits @ self.is_tail @ weights / tail_targets,
            ]
        )


def best_k(matrix, ids):
    """Of each row of scores, without the diagonal."""
    matrix, lists = matrix.tocsr(), []
    for x in range(matrix.shape[0]):
        span = slice(*matrix.indptr[x : x + 2])
        others, scores = matrix.indices[span], matrix.data[span]
        order = np.argsort(-scores, kind="stable")[: K + 1]
        lists += [(x, y) for y in others[order][(others[order] != x) & (scores[order] > 0)][:K]]
    return pd.DataFrame(ids[np.array(lists)], columns=["item_x", "item_y"])


def shrunk_cosine(split, shrink):
    import similaripy

    scores = similaripy.cosine(split.by_item, k=K + 1, shrink=shrink, verbose=False)
    return best_k(scores, split.sold)


def rp3beta(split, beta):
    import similaripy

    scores = similaripy.rp3beta(split.by_item, k=K + 1, alpha=1, beta=beta, verbose=False)
    return best_k(scores, split.sold)


def damped_lift(split, damping):
    from lenskit.data import from_interactions_df
    from lenskit.knn.association import AssociationScorer

    scorer = AssociationScorer(method="lift", damping=damping)
    scorer.train(from_interactions_df(split.train.set_axis(["user_id", "item_id"], axis=1)))
    return best_k(scorer.assoc_scores, scorer.items.ids())


def nprec(split, setting):
    return split.shop.related(**setting).df()


PEERS = {
    "similaripy cosine, shrink": (shrunk_cosine, [0, 10, 30, 100, 300, 1000]),
    "similaripy RP3beta, beta": (rp3beta, [0, 0.15, 0.3, 0.45, 0.6]),
    "LensKit lift, damping": (damped_lift, [3, 10, 30, 100, 300, 1000]),
}


def spelt(setting):
    flags = (
        f"--{name.replace('_', '-')} {value}".removesuffix(" True")
        for name, value in setting.items()
    )
    return f"`{' '.join(flags)}`"


def compare(name, rows):
    rows = rows.drop_duplicates(["basket", "item"])
    rows = rows.assign(basket=pd.factorize(rows["basket"])[0], item=pd.factorize(rows["item"])[0])
    validation, test = Split(rows, 1), Split(rows, 2)
    ours = np.array([validation.score(nprec(validation, setting)) for setting in OURS])
    shown = "{:.2f} / {:.2f}".format
    print_row(name, "", "", "the defaults", shown(*test.score(nprec(test, {}))))
    for peer, (method, values) in PEERS.items():
        theirs = np.array([validation.score(method(validation, value)) for value in values])
        best = theirs.sum(axis=1).argmax()
        setting = OURS[(ours / theirs[best]).min(axis=1).argmax()]
        print_row(
            "",
            f"{peer} {values[best]}",
            shown(*test.score(method(test, values[best]))),
            spelt(setting),
            shown(*test.score(nprec(test, setting))),
        )


def main():
    logging.disable(logging.WARNING)
    print_header("Data", "Peer", "Its hit rate / tail", "nprec", "Its hit rate / tail")
    for name, load in [
        ("MovieLens", movielens),
        ("Online Retail", online_retail),
        ("Complete Journey", complete_journey),
    ]:
        compare(name, load())


if __name__ == "__main__":
    main()
