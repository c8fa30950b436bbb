{% from 'duckdb/reading/readings.sql' import amount_of with context %}
{# Finds the rows and columns of a matrix that sum up the others. Such a row is known by some of its cells. #}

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


{# The cells of the row that holds the other rows' sums, and of the one that holds their means. #}
{% macro sums_and_means(table, columns, summaries) %}
{% set n = columns | length %}
with cells as (
    select
        {% for column in columns %}
        cast({{ quoted(column.name) }} as varchar) as cell_{{ loop.index }},
        {% endfor %}
    from {{ table }}
    where {{ without_summaries(summaries) }}
),

amounts as materialized (
    select
        *,
        {% for at in range(1, n + 1) %}
        if(cell_{{ at }} is null, null, {{ amount_of('cell_' ~ at) }}) as amount_{{ at }},
        {% endfor %}
        greatest({{ each_place('amount_@', n) }}, 0) as largest,
        coalesce({{ each_place('amount_@ <> floor(amount_@)', n, ' or ') }}, false) as has_fraction
    from cells
),

-- Means stand out as the only row with fractions.
fractions as (select * from amounts where has_fraction qualify count(*) over () = 1),

others as (select * from amounts where not has_fraction or not exists (from fractions)),

-- Sums stand out as the largest. Those of only two rows may be chance.
sums as (
    select {{ each_place('arg_max_null(cell_@, largest) as cell_@', n) }}, max(largest) as largest
    from others
    where largest > 0
    having
        count(*) > 3
        and max(others.largest, 2)[1] > max(others.largest, 2)[2]
        and {{ each_place('abs(coalesce(sum(amount_@) - 2 * arg_max(amount_@, others.largest), 0)) < 1e-4', n, '\nand ') }}
)

select 'sum', {{ each_place('cell_@', n) }} from sums
union all
select 'mean', {{ each_place('cell_@', n) }}
from fractions
cross join (select {{ each_place('avg(amount_@) as mean_@', n) }} from others anti join sums using (largest))
where {{ each_place('abs(coalesce(amount_@, 0) - coalesce(mean_@, 0)) < 0.0051', n, '\nand ') }}
{% endmacro %}


{# Whether a column holds each row's sum or count of the others, which cannot be told where none is above 1. #}
{% macro is_column_of_sums(table, column, others) %}
select
    count(*) > 3
    and max(total) > 1
    and bool_and(total in (list_sum(amounts), len(list_filter(amounts, lambda amount: amount > 0))))
from (
    select
        {{ amount_of('cast(' ~ quoted(column.name) ~ ' as varchar)') }} as total,
        list_transform(
            [{% for other in others %}cast({{ quoted(other.name) }} as varchar), {% endfor %}], lambda cell: {{ amount_of('cell') }}
        ) as amounts
    from {{ table }}
)
{% endmacro %}
