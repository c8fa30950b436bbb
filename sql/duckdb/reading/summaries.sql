{% from 'duckdb/reading/readings.sql' import amount_of with context %}
{# Finds the rows of a matrix that sum up the others. Such a row is known by some of its cells. #}

{% macro without_summaries(summaries) %}
    true
    {% for cells in summaries %}
    and not (
        {% for column, cell in cells.items() if cell %}
        {{ 'and' if not loop.first }} cast({{ quoted(column.name) }} as varchar) is not distinct from {{ literal(cell) }}
        {% endfor %}
    )
    {% endfor %}
{% endmacro %}


{% macro last_labels(table, column, limit) %}
select
    label,
    count(*) as n_rows
from (
    select
        cast({{ quoted(column.name) }} as varchar) as label,
        row_number() over () as position
    from {{ table }}
)
where trim(label) <> ''
group by label
order by max(position) desc
limit {{ limit }}
{% endmacro %}


{# The cells of the row whose every amount is the sum of those in the other rows. Among only two others, or with no
   amount larger than theirs, that may be chance. #}
{% macro row_of_sums(table, columns, summaries) %}
{% set places = range(1, columns | length + 1) %}
with cells as (
    select
        {% for column in columns %}
        cast({{ quoted(column.name) }} as varchar) as cell_{{ loop.index }},
        {% endfor %}
    from {{ table }}
    where {{ without_summaries(summaries) }}
),

amounts as (
    select
        *,
        {% for at in places %}
        coalesce({{ amount_of('cell_' ~ at) }}, 0) as amount_{{ at }},
        {% endfor %}
        greatest({% for at in places %}amount_{{ at }}, {% endfor %}0) as largest
    from cells
)

select
    {% for at in places %}
    arg_max_null(cell_{{ at }}, largest),
    {% endfor %}
from amounts
where largest > 0
having
    count(*) > 3
    and max(largest, 2)[1] > max(largest, 2)[2]
    {% for at in places %}
    and round(sum(amount_{{ at }}) - 2 * arg_max(amount_{{ at }}, largest), 4) = 0
    {% endfor %}
{% endmacro %}
