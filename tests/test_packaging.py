"""Installed outside the checkout, as users install it. It needs the package index."""

import os
import subprocess
import sys

import pytest

from tests.support import ORDERS, ROOT, SHOP


def run(*words, cwd):
    return subprocess.run(words, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif("NPREC_TEST_INSTALLS" not in os.environ, reason="set NPREC_TEST_INSTALLS=1")
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_runs_on_the_demo(tmp_path, route):
    package = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=ROOT)
        [package] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(tmp_path / "venv/bin/pip", "install", package, cwd=tmp_path)
    assert "gin,tonic,1," in run(tmp_path / "venv/bin/nprec", "related", ORDERS, cwd=tmp_path)


def test_the_demo_is_what_its_script_writes(tmp_path):
    run(sys.executable, ROOT / "data/make_shop.py", tmp_path, cwd=tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        path.name: path.read_bytes() for path in SHOP.glob("*.csv")
    }
    assert sum(path.stat().st_size for path in SHOP.iterdir()) < 1_000_000
