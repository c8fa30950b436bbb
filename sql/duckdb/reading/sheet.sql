-- A sheet as delimited text, so that one reader finds the header of both.
copy {{ cells }} to {{ literal(path) }} (format csv, header false)
