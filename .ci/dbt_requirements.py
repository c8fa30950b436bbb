"""Prints what the installed dbt packages require, for pip to install.

dbt's experimental parser is left out. It is off by default, and its installer downloads a binary
from outside the package index.
"""

from importlib.metadata import requires

PACKAGES = ("dbt-core", "dbt-duckdb", "dbt-postgres")

for package in PACKAGES:
    for requirement in requires(package) or []:
        if not requirement.startswith(PACKAGES):  # the parser's name starts with dbt-core too
            print(requirement)
