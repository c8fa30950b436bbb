"""Opens the connection that a --db URL names."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from nprec_sql.core.errors import DataError, NprecError, UsageError, cause_of, listed, missing_extra
from nprec_sql.question.parsing import paths_in

_FILE_SUFFIXES = {".duckdb": "duckdb", ".ddb": "duckdb", ".sqlite": "sqlite", ".sqlite3": "sqlite"}
# A URL holds only text, and a driver would take the text "0" for true.
_SWITCHES = {
    *("ssl", "ssl_disabled", "ssl_verify_cert", "ssl_verify_identity", "local_infile"),
    *("autocommit", "use_unicode", "binary_prefix", "defer_connect", "compress", "named_pipe"),
    *("verify", "legacy_primitive_types", "legacy_prepared_statements", "allow_insecure_auth"),
}
_NUMBERS = {
    *("connect_timeout", "read_timeout", "write_timeout", "request_timeout"),
    *("max_allowed_packet", "client_flag", "max_attempts"),
}
_ON, _OFF = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


def _driver(module: str, package: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise missing_extra(package, extra) from None


def _existing_file(url: str) -> Path:
    relative, absolute = map(Path, paths_in(url))
    for path in (relative, absolute):
        if path.is_file():
            return path
    raise DataError(f"There is no database file {relative}.")


def _settings(url: str) -> dict[str, Any]:
    """What follows the ?, as the driver's own arguments. It refuses any that it does not know."""
    return {name: _setting(name, text) for name, text in parse_qsl(urlsplit(url).query)}


def _setting(name: str, text: str) -> Any:
    if name in _NUMBERS:
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
            raise UsageError(f"In the --db URL, {name} must be a number.")
        return float(text) if "." in text else int(text)
    if name in _SWITCHES and text.lower() in _ON + _OFF:
        return text.lower() in _ON
    if name in _SWITCHES and name != "verify":  # which may be the path of a certificate
        raise UsageError(f"In the --db URL, {name} must be true or false.")
    return text


def _duckdb(url: str, writes: bool) -> Any:
    settings = {"autoinstall_known_extensions": False}
    return import_module("duckdb").connect(_existing_file(url), not writes, settings)


def _sqlite(url: str, writes: bool) -> Any:
    return import_module("sqlite3").connect(_existing_file(url))


def _postgres(url: str, writes: bool) -> Any:
    return _driver("psycopg", "psycopg[binary]", "postgres").connect(
        re.sub(r"^[\w+]+", "postgresql", url)
    )


def _mysql(url: str, writes: bool) -> Any:
    parts = urlsplit(url)
    return _driver("pymysql", "pymysql", "mysql").connect(
        host=parts.hostname,
        port=parts.port or 3306,
        user=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        database=unquote(parts.path[1:]) or None,
        **_settings(url),
    )


def _trino(url: str, writes: bool) -> Any:
    trino, parts = _driver("trino", "trino", "trino"), urlsplit(url)
    user = unquote(parts.username or "nprec")
    catalog, _, schema = parts.path[1:].partition("/")
    secure = {}
    if parts.password:
        secure = {
            "http_scheme": "https",
            "auth": trino.auth.BasicAuthentication(user, unquote(parts.password)),
        }
    return trino.dbapi.connect(
        host=parts.hostname,
        port=parts.port,
        user=user,
        catalog=catalog or None,
        schema=schema or None,
        **secure | _settings(url),
    )


def _spark(url: str, writes: bool) -> Any:
    """sc:// is Spark Connect. spark:// is followed by a master, or by nothing for the default."""
    builder = _driver("pyspark.sql", "pyspark", "spark").SparkSession.builder.appName("nprec")
    if url.startswith("sc:"):
        return builder.remote(url).getOrCreate()
    master = url.partition("://")[2]
    if master:
        builder = builder.master(
            master
            if master.startswith(("local", "yarn")) and not master.startswith("localhost")
            else url
        )
    return builder.config("spark.ui.showConsoleProgress", "false").enableHiveSupport().getOrCreate()


_OPENERS: dict[str, Callable[[str, bool], Any]] = {
    "postgresql": _postgres,
    "postgres": _postgres,
    "duckdb": _duckdb,
    "sqlite": _sqlite,
    "mysql": _mysql,
    "trino": _trino,
    "spark": _spark,
    "sc": _spark,
}


def _without_secrets(message: str, url: str) -> str:
    """A driver may quote the URL, or any piece of a password that it split in the wrong place."""
    in_login = re.search(r"://[^:/]*:(.*)@", url, re.DOTALL)
    secrets = re.findall(r"(?:password|token)=([^&;]*)", url) + ([in_login[1]] if in_login else [])
    pieces = {
        piece
        for secret in secrets
        for piece in (secret, unquote(secret), *re.split(r"[@/:?#%&, ]", secret))
    }
    for piece in sorted(filter(None, pieces), key=len, reverse=True):
        whole_word = "" if len(piece) > 3 else r"\b"
        message = re.sub(
            whole_word + re.escape(piece) + whole_word, "***", message, flags=re.IGNORECASE
        )
    return message


@contextmanager
def connect(url: str, writes: bool) -> Iterator[Any]:
    scheme, is_url, _ = url.partition("://")
    if not is_url and Path(url).is_file():
        with Path(url).open("rb") as file:
            scheme = "sqlite" if file.read(6) == b"SQLite" else "duckdb"
    elif not is_url:
        scheme = _FILE_SUFFIXES.get(Path(url).suffix, url)
    opener = _OPENERS.get(scheme.partition("+")[0].lower())
    if not opener:
        raise UsageError(
            f"--db must be a database file, or a URL that starts with one of "
            f"{listed(f'{name}://' for name in _OPENERS)}. For other engines, use nprec sql."
        )
    try:
        connection = opener(url, writes)
    except NprecError:
        raise
    except Exception as error:
        raise DataError(f"Cannot connect: {cause_of(_without_secrets(str(error), url))}") from None
    if opener is _spark:
        yield connection
    else:
        with closing(connection):
            yield connection
