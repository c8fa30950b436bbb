"""Text that is safe to show on a terminal."""

import re

# Control characters, and the marks that reverse the direction of text.
CONTROL = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    return re.sub(CONTROL, " ", text)
