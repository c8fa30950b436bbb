"""From the files and frames that people have to typed columns in DuckDB."""
