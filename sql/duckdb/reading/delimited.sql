-- The rows of a delimited file, all as text. Nothing is left to DuckDB's sniffer.
select *
from read_csv(
    {{ literal(path) }},
    auto_detect = false,
    hive_partitioning = false,
    compression = {{ literal(compression) }},
    buffer_size = 4194304,
    skip = {{ skip }},
    header = false,
    delim = {{ literal(delimiter) }},
    quote = {{ literal(quote) }},
    escape = {{ literal(quote) }},
    columns = {
        {% for name in names %}
        {{ literal(name) }}: 'varchar',
        {% endfor %}
    }
)
where
    true
    {% if header_cells %}
    -- Files that were joined end to end repeat their header.
    and case when {{ quoted(header_cells[1][0]) }} = {{ literal(header_cells[1][1]) }}
        then ltrim({{ quoted(header_cells[0][0]) }}, chr(65279) || '"')
            .rtrim('"') is distinct from {{ literal(header_cells[0][1]) }}
        else true
    end
    {% endif %}
    {% for name, pattern in swallowed_rows.items() %}
    -- Two stray quotes make one cell of all the rows between them.
    and case when contains({{ quoted(name) }}, chr(10)) and regexp_full_match({{ quoted(name) }}, {{ literal(pattern) }})
        then error('nprec swallowed rows:' || {{ quoted(name) }})
        else true
    end
    {% endfor %}
