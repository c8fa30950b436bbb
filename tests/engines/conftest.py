"""NPREC_ENGINES names the engines to test, separated by commas. Two of them need no install."""

import os

import pytest

from tests.engines.servers import start

ENGINES = os.environ.get("NPREC_ENGINES", "duckdb,sqlite").split(",")


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ENGINES],
)
def engine(request):
    with start(request.param) as started:
        yield started


def pytest_collection_modifyitems(config, items):
    """A test that is marked for some engines does not exist for the others."""

    def applies(item):
        name = getattr(item, "callspec", None) and item.callspec.params.get("engine")
        only, but = item.get_closest_marker("only_on"), item.get_closest_marker("not_on")
        return not (only and name not in only.args) and not (but and name in but.args)

    items[:] = filter(applies, items)
