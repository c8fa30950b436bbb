import csv
import io
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from nprec_sql.cli import app as cli


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    def column(self, name):
        return [row[name] for row in self.rows]

    @property
    def error(self):
        """The one message of a failed run."""
        assert self.code in (1, 2), self.out
        assert self.out == ""
        assert self.err.count("Error: ") >= 1
        return self.err[self.err.index("Error: ") :]


@pytest.fixture
def nprec(capsys):
    """Runs a command line in this process."""

    def run(*words):
        capsys.readouterr()
        code = cli.run([str(word) for word in words])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="rows.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture(scope="session")
def datasets():
    if "NPREC_DATASETS" not in os.environ:
        pytest.skip("set NPREC_DATASETS to the folder of public data; see docs/architecture.md")
    return Path(os.environ["NPREC_DATASETS"]).resolve()


def is_quick(config):
    """A run of the whole suite, unless it asks for every case."""
    is_narrowed = config.args_source == config.ArgsSource.ARGS or config.option.keyword
    return not (is_narrowed or os.environ.keys() & {"NPREC_ALL_CASES", "NPREC_UPDATE_DOCS"})


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if is_quick(config):
        first_cases = {}
        for item in items:
            first_cases.setdefault(item.function, item)
        items[:] = first_cases.values()


def pytest_terminal_summary(terminalreporter, config):
    if is_quick(config):
        terminalreporter.line("Each test ran on its first case. NPREC_ALL_CASES=1 runs them all.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NPREC_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report
