"""The one writer of files: a file is replaced whole or not at all, and a stream is added to."""

import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from nprec_sql.core.errors import DataError, UsageError

_ANYONE_MAY_WRITE = 0o222


@contextmanager
def replacing(target: Path | None) -> Iterator[Path]:
    """Yields a path to write, which reaches the target only if all goes well. None is stdout."""
    if target is None or is_stream(target):
        with tempfile.TemporaryDirectory(prefix="nprec-") as folder:
            yield Path(folder, "draft")
            _send(Path(folder, "draft"), target)
        return
    refuse_unwritable(target)
    target = target.resolve()
    try:
        beside_target = tempfile.TemporaryDirectory(prefix=_draft_prefix(target), dir=target.parent)
    except OSError as error:
        raise DataError(f"Cannot write {target}: {error.strerror}.") from None
    with beside_target as folder:
        draft = Path(folder, "draft")
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            _copy_access(target, draft)
        draft.replace(target)


def remove_drafts(target: Path) -> None:
    """Removes what killed runs left beside a target, which no one else may be writing."""
    target = target.resolve()
    for folder in target.parent.glob(f"{_draft_prefix(target)}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _draft_prefix(target: Path) -> str:
    """It has a checksum of the name, since the name itself may be as long as is allowed."""
    return f".nprec-{zlib.crc32(os.fsencode(target.name)):08x}-"


@contextmanager
def text_output(target: Path | None) -> Iterator[TextIO]:
    """The same for text. Stdout is written as it comes, since it may be a terminal."""
    if target is None:
        yield sys.stdout
        return
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as file:
        yield file


def is_stream(target: Path) -> bool:
    """A pipe, a device, or a file that the shell has opened, such as /dev/stdout."""
    return target.exists() and (not target.is_file() or _descriptor(target) is not None)


def refuse_unwritable(target: Path) -> None:
    if target.is_dir():
        raise UsageError(f"-o {target} is a folder. Name a file.")
    if is_stream(target):
        return
    if not target.resolve().parent.is_dir():
        raise DataError(f"Cannot write {target}: there is no folder {target.parent}.")
    # A rename ignores the file's own permissions, and so does root.
    if target.exists() and not (
        os.access(target, os.W_OK) and target.stat().st_mode & _ANYONE_MAY_WRITE
    ):
        raise DataError(f"{target} is read-only. Make it writable, or choose another name.")


def _descriptor(path: Path) -> int | None:
    """The number of the open file that a path leads to: 1 for /dev/stdout, 3 for /dev/fd/3."""
    if path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() else None


def _send(draft: Path, target: Path | None) -> None:
    sys.stdout.flush()
    with draft.open("rb") as file:
        if target is None:
            shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            return
        # Opened again by its name, a file would forget how far the shell has written.
        number = _descriptor(target)
        with target.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as stream:
            shutil.copyfileobj(file, stream)


def _copy_access(old: Path, new: Path) -> None:
    was, now = old.stat(), new.stat()
    if (was.st_uid, was.st_gid) != (now.st_uid, now.st_gid):
        try:
            os.chown(new, was.st_uid, was.st_gid)
        except PermissionError:
            raise DataError(
                f"Replacing {old} would change its owner or group. "
                "Remove it first, or choose another name."
            ) from None
    shutil.copystat(old, new)  # unlike copymode, this takes the access control list too
    new.touch()
