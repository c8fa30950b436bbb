"""The peers' job: `python peers.py PEER IN.csv OUT.parquet` writes each item's top 10 by cosine.

Each peer imports only what it needs, reads with pyarrow and uses every core.
"""

import os
import sys

K = 10
CORES = len(os.sched_getaffinity(0))

SELF_JOIN = """
copy (
    with basket_items as (select distinct basket, item from read_csv($source)),
    item_counts as (select item, count(*) as n from basket_items group by item),
    pair_counts as (
        select x.item as item_x, y.item as item_y, count(*) as n_xy
        from basket_items x join basket_items y on x.basket = y.basket and x.item <> y.item
        group by all
    )
    select item_x, item_y, n_xy / sqrt(x.n * y.n) as score
    from pair_counts join item_counts x on item_x = x.item join item_counts y on item_y = y.item
    qualify row_number() over (partition by item_x order by score desc, item_y) <= $k
) to $target
"""


def read_matrix(source):
    """Items by baskets, 1 where the basket holds the item; and the item ids."""
    import numpy as np
    import pandas as pd
    from scipy import sparse

    rows = pd.read_csv(source, engine="pyarrow", usecols=["basket", "item"])
    baskets, _ = pd.factorize(rows["basket"])
    items, ids = pd.factorize(rows["item"])
    matrix = sparse.csr_matrix((np.ones(len(rows), np.float32), (items, baskets)))
    matrix.data[:] = 1
    return matrix, ids


def unit_rows(matrix):
    import numpy as np

    sizes = np.diff(matrix.indptr)
    matrix.data /= np.repeat(np.sqrt(sizes, dtype=np.float32), sizes)
    return matrix


def similaripy(matrix):
    import similaripy

    return similaripy.cosine(matrix, k=K + 1, verbose=False, num_threads=CORES)


def implicit(matrix):
    from implicit.nearest_neighbours import all_pairs_knn

    by_basket = unit_rows(matrix).T.tocsr().astype(float)
    return all_pairs_knn(by_basket, K + 1, num_threads=CORES, show_progress=False)


def sparse_dot_topn(matrix):
    from sparse_dot_topn import sp_matmul_topn

    matrix = unit_rows(matrix)
    return sp_matmul_topn(matrix, matrix.T.tocsr(), top_n=K + 1, n_threads=CORES)


def rusket(matrix):
    from rusket import ItemKNN
    from scipy import sparse

    # Its "cosine" scales baskets; plain products of unit item vectors are the cosine meant here.
    model = ItemKNN(method="count", k=K + 1).fit(unit_rows(matrix).T.tocsr())
    shape = (matrix.shape[0],) * 2
    return sparse.csr_matrix((model.w_data, model.w_indices, model.w_indptr), shape=shape)


def mlxtend(matrix):
    import numpy as np
    import pandas as pd
    from mlxtend.frequent_patterns import apriori, association_rules
    from scipy import sparse

    n_items, n_baskets = matrix.shape
    one_hot = pd.DataFrame(matrix.T.astype(bool).toarray())
    itemsets = apriori(one_hot, min_support=0.5 / n_baskets, max_len=2, low_memory=True)
    rules = association_rules(
        itemsets, n_baskets, min_threshold=0, return_metrics=["confidence", "lift", "support"]
    )
    pairs = pd.DataFrame(
        {
            "x": rules["antecedents"].map(min),
            "y": rules["consequents"].map(min),
            "score": np.sqrt(rules["lift"] * rules["support"]),
        }
    )
    best = pairs.sort_values("score", ascending=False).groupby("x").head(K)
    return sparse.coo_matrix((best["score"], (best["x"], best["y"])), shape=(n_items, n_items))


def write_lists(similarity, ids, target):
    import pandas as pd

    cells = similarity.tocoo()
    other = (cells.row != cells.col) & (cells.data > 0)
    pd.DataFrame(
        {
            "item_x": ids[cells.row[other]],
            "item_y": ids[cells.col[other]],
            "score": cells.data[other],
        }
    ).to_parquet(target, index=False)


def main(peer, source, target):
    if peer == "self-join":
        import duckdb

        connection = duckdb.connect(config={"temp_directory": f"{target}.spill"})
        connection.execute(SELF_JOIN, {"source": source, "target": target, "k": K})
    else:
        matrix, ids = read_matrix(source)
        write_lists(globals()[peer](matrix), ids, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
