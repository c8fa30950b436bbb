"""Divides the work of counting every pair into jobs. docs/counting.md explains the plan."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from nprec_sql.core.database import LARGEST_ARRAY, Database
from nprec_sql.counting.limits import Workload


class Tuning(NamedTuple):
    """Sizes, and costs in nanoseconds on one core. They change the speed, never the result."""

    mask_size: int = 52  # DuckDB sums values below 2^52 fastest
    short_key_bits: int = 32
    masks_per_stripe: int = 4
    slots_per_job: int = 1 << 16  # baskets × stripes whose masks stay in the cache
    groups_per_job: int = 1 << 16
    pairs_per_block: int = 120_000
    pairs_per_job: int = 12_000_000
    most_kept_per_wave: int = 60_000_000
    spare_pairs: int = 200_000  # kept pairs that are not worth a pass to remove
    cost_per_lone_segment: int = 20_000_000  # Σ basket size² that repays a plan of its own
    hashed_pair_ns: float = 40
    tail_row_ns: float = 150  # to list a row among its basket's, and to look that list up
    sieved_row_ns: float = 50  # a sieve looks no list up
    sweep_row_ns: float = 10  # each job of a sieve reads all the lists
    bucket_ns: float = 55
    bucket_load: float = 1 / 3  # meetings in the average bucket, as a share of the minimum count
    mask_ns: float = 3
    word_ns: float = 1.8
    cell_ns: float = 16
    job_ns: float = 8e6


TUNING = Tuning()


class Least(NamedTuple):
    """The fewest baskets that are worth counting."""

    of_a_pair: int
    of_an_item: int


class Band(NamedTuple):
    """A mask's worth of items that are next to one another in popularity."""

    rows: int
    largest_count: int
    items: int


class Stripes(NamedTuple):
    """Runs of popular items whose masks are stored together."""

    first_item: int
    end_item: int
    n_stripes: int
    masks: int
    size: int


class Job(NamedTuple):
    """Counts the items in a range with more popular ones: those of `stripes`, or else the rest."""

    first_item: int
    end_item: int
    most_pairs: float
    cost: float
    stripes: Stripes | None = None
    width: int = 0
    buckets: int = 0  # of its sieve, if it has one


class Plan(NamedTuple):
    head_items: int
    end_item: int  # those from here on are too rare to be in a pair
    n_blocks: int
    stripes: list[Stripes]
    waves: list[list[Job]]

    @property
    def jobs(self) -> list[Job]:
        return [job for wave in self.waves for job in wave]

    @property
    def cost(self) -> float:
        return sum(job.cost for job in self.jobs)


def plans_for(
    database: Database, sides: Sequence[str], workload: Workload, least: Least, may_pack: bool
) -> list[Plan]:
    """A plan for each side's numbered items."""
    planners = []
    for items in sides:
        select = database.statements("counting/numbering").bands(items, TUNING.mask_size)
        bands = [Band(*row) for row in database.execute(select)]
        planners.append(Planner(bands, workload, least, database.threads, len(sides) == 2))
    head = planners[0].head_bands() if may_pack else 0
    # The first side's tail counts its pairs both ways round, so a second needs none.
    return [planner.plan(head, planner is planners[0]) for planner in planners]


class Planner:
    def __init__(
        self, bands: Sequence[Band], workload: Workload, least: Least, threads: int, has_sides: bool
    ) -> None:
        # Repeats within baskets can disturb the order, so take the largest count from here on.
        largest = list(accumulate((band.largest_count for band in reversed(bands)), max))[::-1]
        self._widths = [count.bit_length() for count in largest if count >= least.of_an_item]
        self._bands = bands[: len(self._widths)]
        self._rows_before = [0, *accumulate(band.rows for band in self._bands)]
        self._items_before = [0, *accumulate(band.items for band in self._bands)]
        self._n_baskets = workload.n_baskets
        self._threads = threads
        self._has_sides = has_sides
        self._tuning = TUNING
        self._per_bucket = least.of_a_pair * TUNING.bucket_load
        self._sieved_per_job = min(TUNING.pairs_per_job, LARGEST_ARRAY * self._per_bucket)
        # Two rows taken at random share a basket about this often.
        self._meeting_rate = workload.cost / max(1, sum(band.rows for band in bands)) ** 2

    def plan(self, head: int, has_tail: bool) -> Plan:
        head = min(head, len(self._bands))
        stripes = list(self._stripes(head))
        end, pairs = len(self._bands), self._pairs_among(head, len(self._bands))
        tail = list(self._tail_jobs(head, pairs)) if has_tail else []
        # Each stage leaves floors that spare the next some work. The first stripe gives every item
        # one; most items' best companions are about as popular as they are; the rest comes last.
        stages = [
            [job for group in stripes[:1] for job in self._head_jobs(group, end)],
            [job for group in stripes[1:] for job in self._head_jobs(group, head)] + tail,
            [job for group in stripes[:0:-1] for job in self._head_jobs(group, end, head)],
        ]
        return Plan(
            self._items_before[head],
            self._items_before[-1],
            math.ceil(pairs / self._tuning.pairs_per_block) if tail else 0,
            stripes,
            [wave for stage in stages for wave in self._waves(stage)],
        )

    def _pairs_among(self, first: int, end: int) -> float:
        """An item is counted with those before it, or with two sides with those after it too."""
        rows, all_rows = (self._rows_before[at] - self._rows_before[first] for at in (end, -1))
        return self._meeting_rate * rows * (all_rows if self._has_sides else rows / 2)

    def _hashing_cost(self, first: int, end: int) -> float:
        """Of counting the pairs among a run of bands, a block at a time."""
        rows, tuning = self._rows_before[end] - self._rows_before[first], self._tuning
        return self._pairs_among(first, end) * tuning.hashed_pair_ns + rows * tuning.tail_row_ns

    def _sieving_cost(self, first: int, end: int) -> float:
        """Of counting them through a sieve, which needs both items of a pair in one list."""
        if self._has_sides:
            return math.inf
        rows, tuning = self._rows_before[end] - self._rows_before[first], self._tuning
        pairs = self._pairs_among(first, end)
        pair_ns = tuning.hashed_pair_ns + tuning.bucket_ns / self._per_bucket
        row_ns = tuning.sieved_row_ns + tuning.sweep_row_ns * pairs / self._sieved_per_job
        return pairs * pair_ns + rows * row_ns

    def _packing_cost(self, band: int, width: int) -> float:
        """Of counting a band's items with one mask."""
        tuning, (rows, _, items) = self._tuning, self._bands[band]
        cells = min(items * tuning.mask_size, rows * width * 4)
        return rows * (tuning.mask_ns + width * tuning.word_ns) + cells * tuning.cell_ns

    def head_bands(self) -> int:
        """How many bands are cheaper to count packed than hashed."""
        end = len(self._bands)
        packed = [self._packing_cost(band, width) for band, width in enumerate(self._widths)]
        packed_from = list(accumulate(reversed(packed)))[::-1]
        head_costs = accumulate((cost * (1 + self._has_sides) for cost in packed_from), initial=0)
        # The statements of a head take long to plan, which tells on small data.
        totals = [
            cost
            + (2 * self._tuning.job_ns if head else 0)
            + min(self._hashing_cost(head, end), self._sieving_cost(head, end))
            for head, cost in enumerate(head_costs)
        ]
        best = totals.index(min(totals))
        per_stripe = self._tuning.masks_per_stripe
        whole = best if best < per_stripe else round(best / per_stripe) * per_stripe
        return end if best and end - whole < per_stripe else whole

    def _stripes(self, head: int) -> Iterator[Stripes]:
        """The first stands alone, so that floors can be set before the rest are counted."""
        tuning, first = self._tuning, 0
        most = min(64, max(1, tuning.slots_per_job // max(1, self._n_baskets)))
        while first < head:
            masks = min(tuning.masks_per_stripe, head - first)
            count = min(most if first else 1, math.ceil((head - first) / masks))
            end = min(head, first + count * masks)
            items = self._items_before
            yield Stripes(items[first], items[end], count, masks, masks * tuning.mask_size)
            first = end

    def _head_jobs(self, stripes: Stripes, end: int, first: int = 0) -> Iterator[Job]:
        """Rarer items need narrower lanes, and so fewer sums; but each job has a fixed cost."""
        tuning = self._tuning
        first = max(first, stripes.first_item // tuning.mask_size)
        masks = stripes.masks * stripes.n_stripes
        whole = masks * sum(
            self._packing_cost(band, self._widths[band]) for band in range(first, end)
        )
        largest = max(whole / self._threads, 4 * tuning.job_ns)
        start, cost = first, 0.0
        for band in range(first, end):
            width = self._widths[start]
            cost += masks * self._packing_cost(band, width)
            following = band + 1
            groups = (following - start) * tuning.mask_size * stripes.n_stripes
            spare_words = masks * (width - self._widths[min(following, end - 1)])
            rows_left = self._rows_before[end] - self._rows_before[following]
            is_wasteful = (
                spare_words * rows_left * tuning.word_ns > 2 * tuning.job_ns
                and cost > tuning.job_ns
            )
            if following == end or is_wasteful or cost > largest or groups >= tuning.groups_per_job:
                first_item, end_item = self._items_before[start], self._items_before[following]
                cells = (end_item - first_item) * (stripes.end_item - stripes.first_item)
                yield Job(first_item, end_item, cells, cost, stripes, width)
                start, cost = following, 0.0

    def _tail_jobs(self, head: int, pairs: float) -> Iterator[Job]:
        """Jobs that cost about the same."""
        end, tuning = len(self._bands), self._tuning
        is_sieved = self._sieving_cost(head, end) < self._hashing_cost(head, end)
        cost_of = self._sieving_cost if is_sieved else self._hashing_cost
        # A job that hashes indexes the baskets anew, so it must be worth that.
        hashed_per_job = max(tuning.pairs_per_job, 40 * self._n_baskets)
        per_job = self._sieved_per_job if is_sieved else hashed_per_job
        count = self._threads * math.ceil(pairs / per_job / self._threads)
        count = 1 if pairs < tuning.pairs_per_block else count
        whole = cost_of(head, end) or 1
        shares = [int(count * cost_of(head, band) / whole) for band in range(head, end)]
        starts = [head + at for at, share in enumerate(shares) if not at or share > shares[at - 1]]
        for first, following in pairwise([*starts, end] if starts else []):
            own = self._pairs_among(head, following) - self._pairs_among(head, first)
            cost = cost_of(head, following) - cost_of(head, first)
            # An odd number, since otherwise y alone might decide a pair's bucket.
            buckets = int(min(own / self._per_bucket, LARGEST_ARRAY)) | 1 if is_sieved else 0
            items = self._items_before[first], self._items_before[following]
            yield Job(*items, own, cost, buckets=buckets)

    def _waves(self, jobs: list[Job]) -> Iterator[list[Job]]:
        """Runs of jobs that cannot keep too many pairs before floors are next raised."""
        wave: list[Job] = []
        for job in jobs:
            is_full = sum(other.most_pairs for other in wave) >= self._tuning.most_kept_per_wave
            if is_full and len(wave) % self._threads == 0:
                yield sorted(wave, key=lambda other: -other.cost)
                wave = []
            wave.append(job)
        if wave:
            yield sorted(wave, key=lambda other: -other.cost)
