"""What a good analyst would write in pandas: `python pandas_scripts.py JOB IN.csv [ITEM]`."""

import sys

import pandas as pd


def one_item(source, item):
    """An item's top 10 by cosine."""
    rows = pd.read_csv(source, engine="pyarrow", usecols=["basket", "item"]).drop_duplicates()
    sizes = rows["item"].value_counts()
    holders = rows.loc[rows["item"] == int(item), "basket"]
    together = rows.loc[rows["basket"].isin(holders), "item"].value_counts().drop(int(item))
    return (together / (sizes[together.index] * len(holders)) ** 0.5).nlargest(10)


def top(source):
    """The top 10 by damped mean, with one rating for each basket and item."""
    rows = pd.read_csv(source, engine="pyarrow", usecols=["basket", "item", "rating"])
    return damped_means(rows.drop_duplicates(["basket", "item"], keep="last"))


def trusting_top(source):
    """The same, if nobody rated an item twice."""
    return damped_means(pd.read_csv(source, engine="pyarrow", usecols=["item", "rating"]))


def damped_means(rows):
    totals = rows.groupby("item")["rating"].agg(["sum", "count"])
    return ((totals["sum"] + 5 * rows["rating"].mean()) / (totals["count"] + 5)).nlargest(10)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*sys.argv[2:]).to_csv())
