{% set mark %}{% for character in delimiter %}{{ '\\' if not character.isalnum() and '!' <= character <= '~' }}{{ character }}{% endfor %}{% endset %}
{% set opened = '"(?:[^"]|"")*' %}
{% set whole_cell = opened ~ '"|[^"' ~ mark ~ '][^' ~ mark ~ ']*' %}
{% set cell_pattern = ' *(' ~ opened ~ '"|[^' ~ mark ~ ']*) *(?:' ~ mark ~ '|$)' %}
{% set open_quote_pattern = '^(?: *(?:' ~ whole_cell ~ ')? *' ~ mark ~ ')* *' ~ opened ~ '$' %}
-- One row per basket and item, from a file with a basket on each line.
with split_lines as (
    select
        number,
        case
            when contains(line, '"') then list_transform(
                regexp_extract_all(line, {{ literal(cell_pattern) }}, 1),
                lambda cell: if(
                    regexp_full_match(cell, '".*"'), replace(cell[2:-2], '""', '"'), cell
                )
            )
            {% if delimiter == ' ' %}
            when contains(line, '  ') then string_split_regex(ltrim(line), ' +')
            {% endif %}
            else string_split({{ 'ltrim(line)' if delimiter == ' ' else 'line' }}, {{ literal(delimiter) }})
        end as cells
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
    ) with ordinality as lines (line, number)
    where case when contains(line, '"') and regexp_matches(line, {{ literal(open_quote_pattern) }})
        then error('nprec open quote:' || line)
        else true
    end
),

{% set cells %}
    {%- if not_items -%}
    list_transform(range(1, len(cells) + 1), lambda place: if(list_contains({{ not_items }}, place), '', cells[place]))
    {%- else -%}
    cells
    {%- endif -%}
{% endset %}
{% set items = cells ~ '[' ~ (span.start + 1) ~ ':' ~ (span.stop or '') ~ ']' %}
listed as (
    select
        {{ 'cells[1]' if has_id else 'number' }} as basket,
        {% if separator %}
        unnest(flatten(list_transform({{ items }}, lambda cell: string_split(cell, {{ literal(separator) }})))) as item
        {% else %}
        unnest({{ items }}) as item
        {% endif %}
    from split_lines
)

select
    basket,
    item
from listed
where
    item <> ''
    {% if padding %}
    and trim(item) not in ({% for word in padding %}{{ literal(word) }}, {% endfor %}'')
    {% endif %}
