"""A text file's bytes: read in place if they are UTF-8, and through a copy if not."""

import codecs
import glob
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

lazy import chardet

from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError, NoRowsError, counted
from nprec_sql.core.notes import Notes

_HEAD_BYTES = 1 << 16
# A small gzip file is unpacked once, rather than again for each look at it.
_MOST_UNPACKED_BYTES = 1 << 27
_LATIN = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_OTHER_SCRIPTS = ["cp1251", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"]
# A word in another script is a run of such bytes. Offered those code pages for a file with
# only lone accents, chardet often reads Café as Cafй.
_OTHER_SCRIPT_WORD = re.compile(rb"[\x80-\xff]{3}")


class Text:
    def __init__(
        self, database: Database, notes: Notes, path: Path, title: str, encoding: str | None
    ) -> None:
        self.database = database
        self.notes = notes
        self._encoding = encoding
        self.path = self._original = path
        self.title = title
        if _is_gzip(path) and path.stat().st_size < _MOST_UNPACKED_BYTES / 8:
            with self._opened() as file:
                content = file.read(_MOST_UNPACKED_BYTES)
            if len(content) < _MOST_UNPACKED_BYTES:
                self.path = self._original = database.new_file()
                self.path.write_bytes(content)

    @property
    def is_copy(self) -> bool:
        return self.path != self._original

    def for_duckdb(self) -> dict[str, str]:
        compression = "gzip" if _is_gzip(self.path) else "uncompressed"
        return {"path": glob.escape(str(self.path.absolute())), "compression": compression}

    def head(self) -> str:
        """The first whole lines."""
        with self._opened() as file:
            start = file.read(_HEAD_BYTES)
            start += b"".join(file.readline(1 << 22) for _ in range(3))
        try:
            head = codecs.getincrementaldecoder("utf-8-sig")().decode(start)
        except UnicodeDecodeError:
            head = "\0"
        if "\0" in head and self.is_copy:
            raise DataError(
                f"{self.title} has NUL bytes: it is not plain text, nor a format that nprec reads."
            )
        if "\0" in head:
            self.rewrite(self.whole())
            return self.head()
        return head

    def checked_head(self, longest_line_mb: int) -> str:
        head = self.head()
        if not head.strip():
            raise NoRowsError(f"{self.title} is empty.")
        self._refuse_long_lines(longest_line_mb)
        return head

    def _refuse_long_lines(self, megabytes: int) -> None:
        """DuckDB drops a last line that outgrows its buffer, and says nothing.

        A line of twice the limit covers one of the places at which this looks.
        """
        limit, start = megabytes << 20, 0
        with self._opened() as file:
            while file.seek(start) == start and (line := file.readline(limit)):
                if len(line) == limit and b"\r" not in line:
                    raise DataError(
                        f"{self.title} has a line longer than the limit of {megabytes} MB, "
                        f"at byte {start:,}."
                    )
                start += limit

    def whole(self) -> str:
        with self._opened() as file:
            content = file.read()
        encoding = "utf-8" if self.is_copy else self._encoding or self._detect(content)
        try:
            text = content.decode(encoding)
        except UnicodeError:
            raise DataError(
                f"{self.title} is not {encoding} text. Name its encoding with --encoding."
            ) from None
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def rewrite(self, text: str) -> None:
        self.path = self.database.new_file()
        self.path.write_bytes(text.encode())

    def note_skipped(self, rows: int) -> None:
        if rows:
            self.notes.warn(f"Skipped {counted(rows, 'row')} above the table in {self.title}.")

    def _detect(self, content: bytes) -> str:
        likely = _LATIN + (_OTHER_SCRIPTS if _OTHER_SCRIPT_WORD.search(content) else [])
        found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=likely)
        encoding = codecs.lookup(found["encoding"] or "utf-8").name
        if not encoding.startswith("utf") and not content.isascii():
            self.notes.warn(f"Read {self.title} as {encoding}; --encoding names another.")
        return encoding

    @contextmanager
    def _opened(self) -> Iterator[BufferedIOBase]:
        try:
            with gzip.open(self.path) if _is_gzip(self.path) else self.path.open("rb") as file:
                yield file
        except EOFError, zlib.error, gzip.BadGzipFile:
            raise DataError(f"{self.title} is a damaged or cut-off gzip file.") from None


def _is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"
