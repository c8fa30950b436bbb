"""What a column's name says, by the table in names.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

_NAMES = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
_ROLES_OF_A_TABLE = ("basket", "user", "item", "rating", "time", "quantity", "label", "tag")


@lru_cache(4096)
def normalised(name: str) -> str:
    """RecBole's `:token` and the like are no part of a name."""
    apart = unicodedata.normalize("NFKD", re.sub(r":(token|float)(_seq)?$", "", name))
    unaccented = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", apart))
    return re.sub(r"[\W_]+", "", unaccented.casefold())


def rank(role: str, name: str, others: Collection[str] = ()) -> tuple[int, bool] | None:
    """Lower is a better name for the role, among `others`. None is no name for it at all."""
    last_part = name.rpartition(".")[2] if name[:1].islower() else name
    for place, tier in enumerate(_NAMES["roles"][role]):
        pattern, beside = (tier, None) if isinstance(tier, str) else (tier["name"], tier["beside"])
        for spelling in dict.fromkeys([name, last_part]):
            if _is_named(pattern, spelling) and (
                not beside or (spelling == name and any(_is_named(beside, o) for o in others))
            ):
                return place, spelling != name
    return None


@lru_cache(4096)
def usual_role(name: str) -> str | None:
    return next((role for role in _ROLES_OF_A_TABLE if rank(role, name)), None)


def is_kind(kind: str, name: str) -> bool:
    return _compiled(_NAMES["kinds"][kind]).fullmatch(normalised(name)) is not None


def stem(name: str) -> str:
    """`product`, of product_id and of product_code."""
    return _compiled(_NAMES["kinds"]["suffix"]).sub("", normalised(name))


def _is_named(pattern: str, name: str) -> bool:
    """Compiling is slow, and needless unless the name starts with a word of the pattern."""
    name = normalised(name)
    return name.startswith(_words(pattern)) and _compiled(pattern).fullmatch(name) is not None


@cache
def _words(pattern: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z]+(?!\?)", _spelt_out(pattern)))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_spelt_out(pattern))


def _spelt_out(pattern: str) -> str:
    while "{" in pattern:
        pattern = pattern.format_map(_NAMES["words"])
    return pattern
