-- One row per basket and item, from a file with a basket on each line.
select
    basket,
    item
from (
    select
        lines.basket,
        unnest(case
            when contains(line, '"') then list_transform(
                regexp_extract_all(line, {{ literal(cell_pattern) }}, 1),
                lambda cell: if(
                    regexp_full_match(cell, '".*"'), replace(cell[2:-2], '""', '"'), cell
                )
            )
            else string_split(line, {{ literal(delimiter) }})
        end) as item
    from read_csv(
        {{ literal(path) }},
        auto_detect = false,
        hive_partitioning = false,
        compression = {{ literal(compression) }},
        skip = {{ skip }},
        header = false,
        delim = E'\x1f',
        quote = '',
        escape = '',
        max_line_size = 16000000,
        columns = { 'line': 'varchar' }
    ) with ordinality as lines (line, basket)
    where case when contains(line, '"') and regexp_matches(line, {{ literal(open_quote_pattern) }})
        then error('nprec open quote:' || line)
        else true
    end
)
where item <> ''
