{% from 'duckdb/reading/readings.sql' import amount_of with context %}
{# Finds the rows of a matrix that sum up the others. A row is known by its position, from 1. #}

{% macro numbered_rows(table, label, columns) %}
-- The little that the checks below need, so that a wide file is read only once for them.
select
    row_number() over () as position,
    {{ 'trim(cast(' ~ quoted(label.name) ~ ' as varchar))' if label else "''" }} as label,
    {% for column in columns %}
    coalesce({{ amount_of('cast(' ~ quoted(column.name) ~ ' as varchar)') }}, 0) as amount_{{ loop.index }},
    {% endfor %}
from {{ table }}
{% endmacro %}


{% macro last_labels(rows, limit) %}
select
    max(position) as position,
    label,
    count(*) as n_rows
from {{ rows }}
where label <> ''
group by label
order by max(position) desc
limit {{ limit }}
{% endmacro %}


{# The row whose every amount is the sum of those in the other rows. Among only two others, or with no amount
   larger than theirs, that may be chance. #}
{% macro row_of_sums(rows, n_columns, skipped) %}
{% set amounts = range(1, n_columns + 1) %}
select arg_max(position, largest)
from (
    select *, greatest({% for at in amounts %}amount_{{ at }}, {% endfor %}0) as largest
    from {{ rows }}
    where not list_contains({{ skipped }}, position)
)
where largest > 0
having
    count(*) > 3
    and max(largest, 2)[1] > max(largest, 2)[2]
    {% for at in amounts %}
    and round(sum(amount_{{ at }}) - 2 * arg_max(amount_{{ at }}, largest), 4) = 0
    {% endfor %}
{% endmacro %}
