"""The models of sql/, under one Settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nprec_sql.core.render import Renderer, Stage, Step
from nprec_sql.question.settings import Settings


class Models(Renderer):
    """It never changes: each way to vary it gives another."""

    def __init__(
        self,
        settings: Settings,
        dialect: str = "duckdb",
        stand_ins: Mapping[str, str] | None = None,
        stage: Stage | None = None,
        prefix: str = "nprec_",
    ) -> None:
        self.settings = settings
        variables = {f"nprec_{name}": value for name, value in vars(settings).items()}
        super().__init__(variables, dialect, stand_ins, stage, prefix)

    def varied(self, **changes: Any) -> Models:
        settings = replace(self.settings, **changes)
        return Models(settings, self.dialect, self._stand_ins, self._stage, self._prefix)

    def reading(self, **stand_ins: str) -> Models:
        """With these tables in place of these models."""
        tables = self._stand_ins | stand_ins
        return Models(self.settings, self.dialect, tables, self._stage, self._prefix)

    def staged(self, stage: Stage | None) -> Models:
        return Models(self.settings, self.dialect, self._stand_ins, stage, self._prefix)

    @property
    def has_content_tier(self) -> bool:
        return self.settings.fallback and self.settings.tags is not None

    def by_content(self) -> Models:
        """The lists by tags that a fallback draws on: the same rules, and no thresholds."""
        settings = replace(
            self.settings,
            fallback=False,
            pin=None,
            segment=(),
            min_users=None,
            min_item_count=None,
            min_support=None,
            min_score=None,
            only_real=False,
            damping=None,
            kept_pairs=None,
        )
        return Models(settings, self.dialect, stage=self._stage, prefix="nprec_tag_")

    @property
    def ranked_model(self) -> str:
        return "nprec_cart_ranked" if "cart" in self.settings.verbs else "nprec_ranked"

    def _resolve(self, model: str) -> Step:
        if model == "nprec_content_lists" and self.has_content_tier:
            return self.by_content()._resolve(self.ranked_model)
        return super()._resolve(model)
