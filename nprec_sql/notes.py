"""Remarks about a run. They are logged, and the CLI prints them on stderr."""

import logging

logger = logging.getLogger("nprec_sql")


class Notes:
    """Says each thing once."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def tell(self, message: str, level: int = logging.INFO) -> None:
        if message not in self._said:
            self._said.add(message)
            logger.log(level, "%s", message)

    def warn(self, message: str, again: bool = False) -> None:
        """For what a notebook user must see too, such as rows left out."""
        if again:
            self._said.discard(message)
        self.tell(message, logging.WARNING)
