"""Every answer worked out again with sets and fractions, sharing nothing with the SQL."""

import math
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from functools import cached_property
from statistics import mean

OF_FOUR_COUNTS = [
    "count",
    "support",
    "confidence",
    "jaccard",
    "cosine",
    "lift",
    "association",
    "association_simple",
    "damped_association",
    "damped_cosine",
    "leverage",
    "conviction",
    "kulczynski",
    "zhang",
    "npmi",
    "llr",
]
MEASURES = [*OF_FOUR_COUNTS, "affinity", "excess"]


def ratio(top, bottom):
    return None if top is None or not bottom else Fraction(top) / Fraction(bottom)


def entropy(*counts):
    return sum(c * math.log(c) for c in counts if c) - sum(counts) * math.log(sum(counts))


def score(by, n_xy, n_x, n_y, n, damping=None):
    confidence, without = ratio(n_xy, n_x), ratio(n_y - n_xy, n - n_x)
    if by == "llr":
        cells = n_xy, n_x - n_xy, n_y - n_xy, n - n_x - n_y + n_xy
        g2 = 2 * (entropy(*cells) - entropy(n_x, n - n_x) - entropy(n_y, n - n_y))
        return g2 * ((n_xy * n > n_x * n_y) - (n_xy * n < n_x * n_y))
    if by == "damped_association":
        d = 10 if damping is None else damping
        return None if without is None else ratio(n_xy + d, n_x * without + d)
    return {
        "count": lambda: n_xy,
        "support": lambda: ratio(n_xy, n),
        "confidence": lambda: confidence,
        "jaccard": lambda: ratio(n_xy, n_x + n_y - n_xy),
        "cosine": lambda: n_xy / math.sqrt(n_x * n_y),
        "lift": lambda: confidence / ratio(n_y, n),
        "association": lambda: ratio(confidence, without),
        "association_simple": lambda: ratio(n_xy, n_y - n_xy),
        "damped_cosine": lambda: (
            n_xy / (math.sqrt(n_x * n_y) + (100 if damping is None else damping))
        ),
        "leverage": lambda: ratio(n_xy, n) - ratio(n_x, n) * ratio(n_y, n),
        "conviction": lambda: ratio(1 - ratio(n_y, n), 1 - confidence),
        "kulczynski": lambda: (confidence + ratio(n_xy, n_y)) / 2,
        "zhang": lambda: (
            None if without is None else ratio(confidence - without, max(confidence, without))
        ),
        "npmi": lambda: math.log(n_x * n_y / n**2, n_xy / n) - 1 if 0 < n_xy < n else None,
    }[by]()


def evidence(n_xy, n_x, n_y, n, expected):
    """Twice the gain in log-likelihood from the expected table to the observed one."""

    def cells(first):
        return first, n_x - first, n_y - first, n - n_x - n_y + first

    pairs = zip(cells(n_xy), cells(expected), strict=True)
    return (
        2 * sum(o * (math.log(o) - math.log(e)) for o, e in pairs if o) if n_xy > expected else 0.0
    )


def id_key(item):
    return len(item), item.encode()


def best_first(value, count, item):
    return value is None, -round(float(value or 0), 9), -count, id_key(item)


def as_float(value):
    return None if value is None else float(value)


def usable(rows):
    net = Counter()
    for r in rows:
        net[r["basket"], r["item"]] += r.get("quantity", 1)
    return [
        r
        for r in rows
        if None not in (r["basket"], r["item"])
        and min(r.get("quantity", 1), net[r["basket"], r["item"]]) > 0
    ]


class Oracle:
    def __init__(self, rows, catalogue=(), weight=None, half_life=None):
        self.rows = usable(rows)
        self.weight, self.half_life = weight, half_life
        self.catalogue = {entry["item"]: entry for entry in catalogue}
        self.holders = defaultdict(set)
        for row in self.rows:
            self.holders[row["item"]].add(row["basket"])
        self.holders = self.y_holders = dict(self.holders)
        self.owner = {row["basket"]: row.get("user_id") for row in self.rows}
        self.n = len(self.owner)

    def counts(self, x, y):
        return (
            len(self.holders[x] & self.y_holders[y]),
            len(self.holders[x]),
            len(self.y_holders[y]),
            self.n,
        )

    def surpluses(self, own, others):
        def surplus(x):
            met = [other for item, other in others.items() if item != x]
            meetings = sum(len(own[x] & other) for other in met)
            return max(0, meetings - ratio(len(own[x]) * sum(map(len, met)), self.n))

        return {x: surplus(x) for x in own}

    @cached_property
    def surplus(self):
        return self.surpluses(self.holders, self.y_holders)

    @cached_property
    def y_surplus(self):
        is_same = self.y_holders is self.holders
        return self.surplus if is_same else self.surpluses(self.y_holders, self.holders)

    def chance(self, x, y):
        n_xy, n_x, n_y, n = self.counts(x, y)
        total = ratio(sum(self.surplus.values()) + sum(self.y_surplus.values()), 2)
        from_sizes = ratio(self.surplus[x] * self.y_surplus[y], total) or 0
        expected = ratio(n_x * n_y, n) + from_sizes
        found = evidence(n_xy, n_x, n_y, n, expected)
        is_real = n_xy >= 2 and found >= max(10.83, 2 * math.log(len(self.holders)))
        verdict = "real" if is_real else "thin" if found >= 3.84 else "chance"
        return {"expected": expected, "evidence": found, "verdict": verdict}

    def score(self, by, x, y, damping=None):
        n_xy, *others = self.counts(x, y)
        if by in OF_FOUR_COUNTS:
            return score(by, n_xy, *others, damping)
        w_xy = sum(self.weights[basket] for basket in self.holders[x] & self.y_holders[y])
        if by == "excess":
            expected = self.by_popularity(x, y) if self.weight else self.chance(x, y)["expected"]
            return (w_xy - expected) * ratio(n_xy, n_xy + (10 if damping is None else damping))
        return self.chance(x, y)["evidence"] * w_xy / (n_xy + (30 if damping is None else damping))

    def by_popularity(self, x, y):
        """The pair's share of all meetings, if it were in proportion to n_x·n_y."""
        return len(self.holders[x]) * len(self.y_holders[y]) * self.meeting_rate

    @cached_property
    def meeting_rate(self):
        counts = [self.counts(x, y) for x in self.holders for y in self.y_holders if x != y]
        return ratio(sum(it[0] for it in counts), sum(it[1] * it[2] for it in counts))

    @cached_property
    def weights(self):
        if not (self.weight or self.half_life):
            return dict.fromkeys(self.owner, 1)
        meetings, weights = {}, {}
        for basket in self.owner:
            xs, ys = (
                {i for i in side if basket in side[i]} for side in (self.holders, self.y_holders)
            )
            meetings[basket] = sum(x != y for x in xs for y in ys)
            weights[basket] = (ratio(len(xs), meetings[basket]) or 0) if self.weight else 1
        if self.half_life:
            times = {b: min(row["ts"] for row in self.rows if row["basket"] == b) for b in weights}
            for basket, time in times.items():
                weights[basket] *= 0.5 ** ((max(times.values()) - time) / timedelta(self.half_life))
        scale = ratio(sum(meetings.values()), sum(meetings[b] * weights[b] for b in weights)) or 0
        return {basket: weight * scale for basket, weight in weights.items()}

    def pairs(self):
        items = sorted(self.holders, key=id_key)
        for x in items:
            for y in items:
                n_xy, n_x, n_y, n = self.counts(x, y)
                if x != y and n_xy:
                    yield {
                        "item_x": x, "item_y": y, "n_baskets": n, "n_x": n_x, "n_y": n_y,
                        "n_xy": n_xy, "n_not_x": n - n_x, "n_not_x_y": n_y - n_xy,
                        **{by: as_float(self.score(by, x, y)) for by in MEASURES},
                        **self.chance(x, y), "expected": float(self.chance(x, y)["expected"]),
                    }  # fmt: skip

    def attribute(self, item, column):
        return self.catalogue.get(item, {}).get(column)

    def companions(
        self,
        x,
        by="affinity",
        min_count=2,
        damping=None,
        min_item_count=1,
        min_support=0,
        min_score=None,
        min_users=1,
        only_real=False,
        weak=False,
    ):
        """The score and count of each y that meets the thresholds; or of each weak one."""
        for y in self.holders.keys() - {x} if x in self.holders else ():
            n_xy, n_x, n_y, n = self.counts(x, y)
            users = {self.owner[basket] for basket in self.holders[x] & self.y_holders[y]}
            if n_xy < min_count or min(n_x, n_y) < min_item_count or len(users) < min_users:
                continue
            if ratio(n_xy, n) < Fraction(str(min_support)) or (
                by == "llr" and n_xy * n <= n_x * n_y
            ):
                continue
            chance = self.chance(x, y)
            is_above, verdict = n_xy > chance["expected"], chance["verdict"]
            if only_real:
                is_listed = verdict == "real"
            else:
                is_listed = by in OF_FOUR_COUNTS or verdict != "chance" or (n < 100 and is_above)
            if not ((is_above or by == "excess") and not is_listed if weak else is_listed):
                continue
            value = self.score(by, x, y, damping)
            if by == "excess" and value < 1e-10:
                continue
            if min_score is None or (value is not None and value >= min_score - 1e-12):
                yield y, value, n_xy

    def by_tags(self, column):
        rows = [
            {"basket": tag, "item": item}
            for item, entry in self.catalogue.items()
            for tag in (entry[column] or "").split("|")
            if tag
        ]
        return Oracle(rows, self.catalogue.values())

    def summed(self, cart, **thresholds):
        """Each suggestion, best first, with its total score and count and its main cause."""
        parts = defaultdict(list)
        for x in cart:
            for y, value, n_xy in self.companions(x, **thresholds):
                parts[y].append((value, n_xy, x))
        totals = []
        for y, found in parts.items():
            values = [value for value, _, _ in found if value is not None]
            cause = min(found, key=lambda part: best_first(*part))[2]
            totals.append(
                (y, sum(values) if values else None, sum(part[1] for part in found), cause)
            )
        return sorted(totals, key=lambda total: best_first(total[1], total[2], total[0]))

    def one_list(
        self, cart, k=10, exclude=(), in_stock=False, category=(), same_category=False,
        different_category=False, max_per_category=None, fallback=False, tags=None, overall=(),
        **thresholds,
    ):  # fmt: skip
        offers = [
            (y, "behaviour", value, cause) for y, value, _, cause in self.summed(cart, **thresholds)
        ]
        if fallback:
            weak = self.summed(cart, weak=True, **thresholds)
            offers += [(y, "weak", value, cause) for y, value, _, cause in weak]
            offers += [(y, "overall", None, None) for y in overall]
            if tags:
                content = self.by_tags(tags).summed(cart, by="jaccard", min_count=1)
                offers += [(y, "content", None, None) for y, *_ in content]
            sellers = sorted(self.holders, key=lambda y: best_first(0, len(self.y_holders[y]), y))
            sellers = [
                y for y in sellers if len(self.y_holders[y]) >= thresholds.get("min_item_count", 1)
            ]
            for column in category:
                own = {self.attribute(x, column) for x in cart} - {None}
                offers += [
                    (y, "category", None, None) for y in sellers if self.attribute(y, column) in own
                ]
            offers += [(y, "bestsellers", None, None) for y in sellers]
        own = {self.attribute(x, category[0]) for x in cart} - {None} if category else set()
        chosen, per_shelf = {}, Counter()
        for y, source, value, cause in offers:
            shelf = self.attribute(y, category[0]) if category else None
            is_barred = (
                y in chosen or y in cart or y in exclude
                or (in_stock and not self.attribute(y, "stock"))
                or (same_category and shelf not in own)
                or (different_category and shelf in own)
                or (shelf is not None and per_shelf[shelf] == max_per_category)
            )  # fmt: skip
            if not is_barred and len(chosen) < k:
                per_shelf[shelf] += 1
                row = {
                    "item_y": y,
                    "rank": len(chosen) + 1,
                    "score": as_float(value),
                    "because_of": cause,
                }
                chosen[y] = row | ({"source": source} if fallback else {})
        return list(chosen.values())

    def related(self, seeds=(), **options):
        known = self.holders.keys() | (self.catalogue.keys() if options.get("fallback") else set())
        return [
            {"item_x": x} | {name: value for name, value in row.items() if name != "because_of"}
            for x in sorted(seeds or known, key=id_key)
            for row in self.one_list([x], **options)
        ]

    def ratings(self, has_time=True):
        """For each item, one rating (or None) and one time for each of its baskets."""
        groups = defaultdict(list)
        for row in self.rows:
            groups[row["item"], row["basket"]].append(row)
        by_item = defaultdict(list)
        for (item, _), group in groups.items():
            rated = [row for row in group if row["rating"] is not None]
            if rated and has_time:
                rated = [row for row in rated if row["ts"] == max(other["ts"] for other in rated)]
            rating = mean(Fraction(str(row["rating"])) for row in rated) if rated else None
            by_item[item].append((rating, max(row["ts"] for row in group)))
        return by_item

    def means(self, damping=5, prior=None, has_time=True, weight=lambda when: 1):
        """By item: its count, number of ratings, mean and damped mean."""
        by_item = self.ratings(has_time)
        rated = {
            item: [(r, weight(when)) for r, when in found if r is not None]
            for item, found in by_item.items()
        }
        everything = [pair for pairs in rated.values() for pair in pairs]
        overall = ratio(sum(r * w for r, w in everything), sum(w for _, w in everything))
        result = {}
        for item, pairs in rated.items():
            total, size = sum(r * w for r, w in pairs), sum(w for _, w in pairs)
            toward = prior(item) if prior else overall
            result[item] = {
                "item": item,
                "count": len(by_item[item]),
                "n_ratings": len(pairs),
                "mean": as_float(ratio(total, size)),
                "damped_mean": as_float(ratio(total + damping * toward, size + damping)),
            }
        return result, overall


def ranked(rows, by, k=10):
    best = sorted(rows, key=lambda row: best_first(row[by], row["count"], row["item"]))[:k]
    return [row | {"rank": rank} for rank, row in enumerate(best, 1)]
