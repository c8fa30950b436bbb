"""From a result to a terminal, a pipe or a file."""
