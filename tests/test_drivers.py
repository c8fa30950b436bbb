"""What drivers are sent, seen through stand-ins for those that need a server."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import duckdb
import pytest

from nprec_sql import DataError, Interactions, UsageError
from nprec_sql.backends.warehouse.connecting import connect
from nprec_sql.core.render import Renderer


@pytest.fixture
def sent(monkeypatch):
    driver = MagicMock()
    monkeypatch.setitem(sys.modules, "pymysql", driver)

    def arguments(settings):
        with connect(f"mysql://me@127.0.0.1/shop?{settings}", writes=False):
            return driver.connect.call_args.kwargs

    return arguments


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("ssl_disabled", "0", False),
        ("ssl_disabled", "No", False),
        ("local_infile", "off", False),
        ("ssl_verify_cert", "1", True),
        ("connect_timeout", "10", 10),
        ("read_timeout", "0.5", 0.5),
        ("ssl_key_password", "0123", "0123"),
        ("ssl_key_password", "true", "true"),
    ],
)
def test_a_setting_in_a_url_has_its_type(sent, name, text, value):
    found = sent(f"{name}={text}")[name]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("setting", ["ssl_disabled=flase", "connect_timeout=soon"])
def test_a_doubtful_setting_is_refused(sent, setting):
    with pytest.raises(UsageError, match=setting.partition("=")[0]):
        sent(setting)


def test_redshift_is_sent_no_savepoint():
    connection = MagicMock(spec=["cursor", "rollback", "info"])
    connection.info = SimpleNamespace(transaction_status=2)
    execute = connection.cursor().execute
    execute.side_effect = RuntimeError("no such table")
    with pytest.raises(DataError, match="no such table"):
        Interactions("t", connection=connection, dialect="redshift").top()
    assert "savepoint" not in str(execute.call_args_list)
    connection.rollback.assert_called_once()


def test_an_optimizer_that_duckdb_has_renamed_is_passed_over():
    statement = Renderer().statements("core/session").join_as_written(True)
    with duckdb.connect() as connection:
        connection.execute(statement.replace("build_side_probe_side", "since_renamed"))
        setting = connection.sql("select current_setting('disabled_optimizers')").fetchall()
    assert setting == [("join_order",)]
