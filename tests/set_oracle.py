"""Rules and bundles by brute force: every combination of items, with sets and fractions."""

import math
from collections import Counter
from itertools import combinations

from tests.oracle import Oracle, as_float, evidence, id_key, ratio, score


class SetOracle(Oracle):
    def __init__(self, rows, min_count, max_size=3, min_users=1, min_item_count=1):
        super().__init__(rows)
        items = [x for x in self.holders if len(self.holders[x]) >= min_item_count]
        self.sets = {}
        for size in range(1, max_size + 1):
            for members in combinations(sorted(items, key=id_key), size):
                held = set.intersection(*(self.holders[x] for x in members))
                if len(held) >= min_count and len({self.owner[b] for b in held}) >= min_users:
                    self.sets[members] = len(held)
        self.by_size = Counter(map(len, self.sets))
        self.total = sum(self.surplus.values())

    def count(self, *parts):
        members = tuple(sorted((x for part in parts for x in part), key=id_key))
        return self.sets[members] if members else self.n

    def table(self, xs, ys, within=()):
        """The figures of xs and ys, among the baskets that hold the items `within`."""
        counts = [self.count(within, *parts) for parts in ([xs, ys], [xs], [ys], [])]
        n_xy, n_x, n_y, n = counts
        rate_x, rate_y = (
            sum(ratio(self.surplus[x], len(self.holders[x])) for x in side) for side in (xs, ys)
        )
        expected = ratio(n_x * n_y, n) * (1 + (ratio(rate_x * rate_y * self.n, self.total) or 0))
        found = evidence(*counts, expected)
        tried = self.by_size[len(xs) + len(within)] * len(self.holders)
        is_real = n_xy >= 2 and found >= max(10.83, 2 * math.log(tried))
        return {
            "counts": counts,
            "expected": float(expected),
            "evidence": found,
            "says_something": is_real or (self.n < 100 and n_xy > expected),
        }

    def split(self, xs, ys, by):
        table = self.table(xs, ys)
        n_xy, n_x, n_y, _ = counts = table["counts"]
        beyond_chance = {
            "affinity": table["evidence"] * n_xy / (n_xy + 30),
            "excess": (n_xy - table["expected"]) * n_xy / (n_xy + 10),
        }
        value = beyond_chance[by] if by in beyond_chance else score(by, *counts)
        measures = {name: float(score(name, *counts)) for name in ("support", "confidence", "lift")}
        return table | measures | {"n_xy": n_xy, "n_x": n_x, "n_y": n_y, "score": as_float(value)}

    def rules(self, by="affinity", everything=False, min_confidence=0):
        for members in (members for members in self.sets if len(members) > 1):
            found = []
            for y in members:
                xs = [x for x in members if x != y]
                rule = self.split(xs, [y], by)
                steps = [self.table([x], [y], [z for z in xs if z != x]) for x in xs]
                is_new = all(table["says_something"] for table in [rule, *steps])
                if (everything or is_new) and rule["confidence"] >= min_confidence:
                    del rule["counts"], rule["says_something"]
                    found.append({"items_x": xs, "item_y": y, **rule})
            if len(members) == 2 and not everything:
                found = sorted(found, key=better_way_first)[:1]
            yield from found

    def bundles(self, by="affinity", everything=False):
        for members, count in self.sets.items():
            splits = [
                self.split(xs, [y for y in members if y not in xs], by)
                for size in range(1, len(members))
                for xs in combinations(members, size)
            ]
            if splits and (everything or all(split["says_something"] for split in splits)):
                lowest = {
                    name: min((it[name] for it in splits if it[name] is not None), default=None)
                    for name in ("score", "support", "lift", "evidence")
                }
                expected = max(split["expected"] for split in splits)
                yield {
                    "items": list(members), "size": len(members), "count": count,
                    "expected": expected, **lowest,
                }  # fmt: skip


def better_way_first(rule):
    value = rule["score"]
    return value is None, -round(value or 0, 9), -rule["confidence"], id_key(rule["items_x"][0])


def ranked(rows, k=None):
    def order(row):
        items = row.get("items") or [*row["items_x"], row["item_y"]]
        value, count = row["score"], row.get("count") or row["n_xy"]
        return value is None, -round(value or 0, 9), -count, len(items), list(map(id_key, items))

    return [row | {"rank": rank} for rank, row in enumerate(sorted(rows, key=order)[:k], 1)]
