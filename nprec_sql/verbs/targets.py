"""Refuses an output file that is one of the inputs."""

import os
from pathlib import Path
from typing import Any

from nprec_sql.core.errors import UsageError
from nprec_sql.output.files import refuse_unwritable
from nprec_sql.question.options import SIDE_TABLES, Options
from nprec_sql.question.parsing import paths_in
from nprec_sql.reading.files import is_path, paths_named


def refuse_to_overwrite(target: Path, source: Any, options: Options) -> None:
    """Called before the work, as are the checks that the file can be written at all."""
    refuse_unwritable(target)
    if not target.is_file():
        return
    inputs = [
        *(source if isinstance(source, list | tuple) else [source]),
        *options.get("exclude", []),
    ]
    inputs += [options.get(name) for name in SIDE_TABLES]
    inputs += paths_in(options["db"]) if "db" in options else []
    for name in map(str, filter(is_path, inputs)):
        is_stdin = name == "-" and os.path.samestat(os.fstat(0), target.stat())
        if is_stdin or any(file.path.samefile(target) for file in paths_named(name)):
            raise UsageError(f"-o {target} would overwrite an input. Choose another name.")
