"""Opens a stored database, and holds what it says about itself."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from nprec_sql.backends.local import TYPED_ROLES
from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError, cause_of
from nprec_sql.question.options import Options
from nprec_sql.question.settings import Settings

FORMAT = 2


@dataclass
class About:
    # The stored name of each column of the source, with its header.
    headers: dict[str, str]
    # The stored columns of each role. A typed role also has a copy named nprec_ROLE.
    roles: dict[str, list[str]]
    # The options that build was given, other than files.
    options: Options
    # For the catalogue and the users: the key and the headers.
    sides: dict[str, dict[str, list[str] | str]] = field(default_factory=dict)
    integer_items: bool = False
    has_semicolons: bool = False
    has_titles: bool = False
    has_pairs: bool = True
    n_baskets: int = 0
    cost: int = 0
    # What follows is missing from older files, so each needs a default that is safe to read with.
    format: int = FORMAT
    # No stored id is a word for a blank, such as NULL.
    clean_ids: bool = False
    # How build read the text of each typed role.
    readings: dict[str, str | None] = field(default_factory=dict)
    # The row of nprec_tally, so that what was left out can be said without a scan.
    tally: dict[str, int] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def settings(self, source: str) -> Settings:
        """Those that make the models read a table of stored rows."""
        typed: dict[str, Any] = {
            role: f"nprec_{role}" for role in TYPED_ROLES if role in self.roles
        }
        return Settings(
            source=source,
            basket=tuple(self.roles["basket"]),
            item=self.roles["item"][0],
            user=self.roles["user"][0] if "user" in self.roles else None,
            max_basket_size=self.options.get("max_basket_size"),
            has_empty_baskets=self.options.get("layout") == "one-hot",
            time_unit="seconds",
            clean_ids=self.clean_ids,
            label="label" if self.has_titles else None,
            output_ids="integer" if self.integer_items else None,
            **typed,
        )

    def stand_ins(self, database: Database, schema: str = "") -> dict[str, str]:
        """The models whose rows are stored."""
        return {
            "nprec_tally": database.statements("backends/store/file").tally(self.tally),
            "nprec_item_counts": f"{schema}nprec_items_in_baskets",
            "nprec_item_totals": f"{schema}nprec_items_in_baskets",
            "nprec_basket_counts": f"{schema}nprec_about",
            "nprec_catalogue": f"{schema}nprec_titles",
        }


def attach(database: Database, path: Path, read_only: bool = True, name: str = "store") -> None:
    detach(database, name)
    statements = database.statements("backends/store/file")
    try:
        database.execute(statements.attach(str(path.resolve()), name, read_only))
    except duckdb.Error as error:
        if "lock" in str(error).lower() or "conflict" in str(error).lower():
            doing = "being updated" if read_only else "open in another program"
            raise DataError(
                f"{path} is {doing}. Nothing was changed; try again when that ends."
            ) from None
        raise DataError(f"{path} cannot be opened: {cause_of(error)}") from None


def detach(database: Database, name: str = "store") -> None:
    database.execute(database.statements("backends/store/file").detach(name))


def checkpoint(database: Database, name: str = "store") -> None:
    database.execute(database.statements("backends/store/file").checkpoint(name))


def log_of(path: Path) -> Path:
    """Where DuckDB keeps what is committed until a checkpoint moves it into the file."""
    return Path(f"{path.resolve()}.wal")


def read_about(database: Database, path: Path) -> About:
    """Of the file that is attached."""
    try:
        [(format_, about)] = database.execute(database.statements("backends/store/file").about())
    except duckdb.CatalogException, duckdb.BinderException, ValueError:
        raise DataError(
            f"{path} is a DuckDB file that nprec build did not write. To use one of its tables, "
            f"give that as SOURCE, with --db {path}."
        ) from None
    if format_ > FORMAT:
        raise DataError(
            f"{path} has format {format_}, and this nprec reads formats up to {FORMAT}. "
            "Upgrade nprec-sql."
        )
    return About(**json.loads(about) | {"format": format_})
