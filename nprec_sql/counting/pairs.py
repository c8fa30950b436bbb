"""Runs the jobs of a plan, which count each pair once."""

from functools import partial
from typing import Any

from nprec_sql.core.database import Database
from nprec_sql.core.progress import progress
from nprec_sql.counting import plan as planning
from nprec_sql.counting.keeping import Keeper
from nprec_sql.counting.numbering import Numbered, Way
from nprec_sql.counting.plan import Job, Least, Plan, plans_for
from nprec_sql.question.models import Models


class PairCounter:
    def __init__(self, database: Database, models: Models, numbered: Numbered) -> None:
        self._database = database
        self._numbered = numbered
        self._macros = models.macros
        self._meetings = models.statements("counting/meetings")
        self._keeper = Keeper(database, numbered.standing_in(models), numbered.items)
        self._settings = settings = models.settings
        self._least = self._keeper.least
        self._partners_end = 0  # the first item that is too rare to be a partner
        self._min_users = settings.min_users
        # Where the basket is the user, a number of users is a count, which is far quicker.
        if self._min_users and self._macros.user_is_basket() and not self._macros.session_gap():
            self._least, self._min_users = max(self._least, self._min_users), None

    def count(self, most_frequent: int | None = None) -> Keeper:
        keeper, least = self._keeper, self._least
        fewest = Least(least, max(least, self._settings.min_item_count or 1))
        may_pack = not (self._min_users or self._macros.is_weighted())
        ways, workload = self._numbered.ways, self._numbered.workload
        plans = plans_for(self._database, [way.items for way in ways], workload, fewest, may_pack)
        self._partners_end = plans[-1].end_item
        buckets = [job.buckets for plan in plans for job in plan.jobs]
        self._database.allow_arrays(max([workload.n_baskets, *buckets]))
        cost = sum(plan.cost for plan in plans)
        with keeper.working(), progress("Counting pairs", cost) as advance:
            for way, plan in zip(ways, plans, strict=True):
                tables = self._prepare(way, plan)
                for wave in plan.waves:
                    keeper.keep(self._counts(way, job, least, tables) for job in wave)
                    advance(sum(job.cost for job in wave))
                    if most_frequent and self._numbered.n_segments == 1:
                        least = max(least, keeper.keep_most_frequent(most_frequent))
                self._database.drop(*tables.values())
            if keeper.skips_singles:
                finders = self._meetings.with_few, self._meetings.with_all
                keeper.add_singles(*(partial(finder, self._numbered.rows) for finder in finders))
        return keeper

    def _prepare(self, way: Way, plan: Plan) -> dict[Any, str]:
        """The masks of each run of stripes; and for the tail, its baskets' lists and its blocks."""
        selects: dict[Any, str] = {}
        tail = {"first_item": plan.head_items, "end_item": plan.end_item}
        if any(not job.stripes for job in plan.jobs):
            selects["lists"] = self._sql("basket_lists", way, **tail)
        if any(not (job.stripes or job.buckets) for job in plan.jobs):
            selects["blocks"] = self._sql("blocks", way, n_blocks=plan.n_blocks, **tail)
        selects |= {stripes: self._sql("masks", way, stripes=stripes) for stripes in plan.stripes}
        tables = self._database.create_together("scratch", selects.values())
        return dict(zip(selects, tables, strict=True))

    def _counts(self, way: Way, job: Job, least: int, tables: dict[Any, str]) -> str:
        if job.stripes:
            is_plain = self._keeper.measure.is_symmetric and self._numbered.n_segments == 1
            own = {"masks": tables[job.stripes], "may_bound": self._keeper.has_floors and is_plain}
        else:
            own = {"basket_lists": tables["lists"], "blocks": tables.get("blocks")}
        counts = self._sql("head" if job.stripes else "tail", way, job=job, least=least, **own)
        turned = self._database.statements("counting/kept").turned
        return str(turned(counts)) if way.is_turned else counts

    def _sql(self, template: str, way: Way, **context: Any) -> str:
        return self._keeper.sql(
            template,
            way=way,
            rows=way.rows,
            baskets=self._numbered.baskets,
            n_baskets=self._numbered.workload.n_baskets,
            mask_size=planning.TUNING.mask_size,
            short_key_bits=planning.TUNING.short_key_bits,
            min_users=self._min_users,
            partners_end=self._partners_end,
            **context,
        )
