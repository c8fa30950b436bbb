"""The errors that users see, and the wording that they share."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


class NprecError(Exception):
    """Its message names the cause and the fix. It is raised with flags, as the CLI prints it."""

    exit_code = 1
    in_python = ""  # the message with arguments for flags, once it has reached a caller

    def __str__(self) -> str:
        return self.in_python or super().__str__()


class DataError(NprecError):
    """The data cannot be used as it is."""


class NoRowsError(DataError):
    """A file or a frame is empty, which is fine for one of several, and for a batch."""


class UsageError(NprecError, ValueError):
    """An option is wrong, whatever the data."""

    exit_code = 2


def listed(names: Iterable[object], limit: int = 12) -> str:
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(texts[:limit]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    names = list(choices)
    longer = [name for name in names if len(word) > 2 and word.casefold() in name.casefold()]
    matches = sorted(longer, key=len) or get_close_matches(word, names, n=1, cutoff=0.55)
    return f" Did you mean {matches[0]}?" if matches else ""


def missing_extra(package: str, extra: str) -> NprecError:
    return NprecError(
        f'This needs {package}. Install it with: pip install "{package}" '
        f'(or, in a checkout of nprec-sql: pip install ".[{extra}]")'
    )


def cause_of(error: Exception | str) -> str:
    """An engine's message, without the query that it goes on to quote."""
    return str(error).strip().split("\n")[0][:400]
