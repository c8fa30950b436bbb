{# Counts the sets of three from each basket's list of items, for data on which the words of sets.sql would be nearly
   empty. A triple is a pair (x, y), and a second item z of another pair that has a lower place than y. #}
{% from 'duckdb/counting/numbering.sql' import list_of, rows_to_list %}

{% macro places(pairs) %}
-- One row per item of a pair: its place, from 0. The items that are some pair's second come first.
select x, cast(row_number() over (order by max(is_second) desc, x) - 1 as integer) as place
from (select x, false as is_second from {{ pairs }} union all select y, true from {{ pairs }})
group by x
{% endmacro %}


{% macro pairs_with_cells(pairs, places, n_jobs) %}
-- One row per pair. Its triples have a run of cells in its job's array: one for each place below that of its y.
select
    *,
    cast(sum(y) over (partition by job order by id) - y as bigint) as first_cell,
    dense_rank() over (partition by job order by x) * (max(y) over () + 1) as x_key,
    x_key + y as pair_key
from (
    select pairs.id, pairs.min_count, pairs.parent % {{ n_jobs }} as job, a.place as x, b.place as y
    from {{ pairs }} as pairs
    inner join {{ places }} as a on pairs.x = a.x
    inner join {{ places }} as b on pairs.y = b.x
)
{% endmacro %}


{% macro extent(pairs) %}
select max(first_cell + y) as n_cells, max(y) as last_y from {{ pairs }}
{% endmacro %}


{% macro basket_lists(by_basket, places, last_y) %}
-- One row per basket that may hold a triple: the places of its items, and of those that are second items.
select xs, list_filter(xs, lambda place: place <= {{ last_y }}) as ys
from (
    select {{ list_of('place', by_basket) }} as xs
    from {{ rows_to_list(by_basket) }}
    inner join {{ places }} using (x)
    group by b
    having count(*) > 2
)
{% endmacro %}


{% macro counts(pairs, lists, job, n_cells) %}
{% set cell = 'uinteger' if n_cells < 2 ** 32 else 'ubigint' %}
-- One row per frequent triple of a job, as the two pairs that make it.
with own as not materialized (
    select * from {{ pairs }} where job = {{ job }}
),

pair_rows as (
    -- One row per pair and basket that holds it.
    select own.first_cell, meetings.y, meetings.ys
    from (
        select x_key, unnest(ys) as y, ys
        from (select unnest(xs) as x, ys from {{ lists }})
        inner join (select distinct x, x_key from own) using (x)
    ) as meetings
    inner join own on meetings.x_key + meetings.y = own.pair_key
),

frequent as (
    -- The % changes no cell. It shows DuckDB their range, so that it counts in an array.
    select cast(first_cell + z as {{ cell }}) % cast({{ n_cells }} as {{ cell }}) as cell, count(*) as n
    from (select first_cell, y, unnest(ys) as z from pair_rows)
    where z < y
    group by cell
    having count(*) >= (select min(min_count) from own)
)

select least(a.id, b.id) as a, greatest(a.id, b.id) as b, frequent.n
from frequent
asof inner join (select * from own where y > 0) as a on frequent.cell >= a.first_cell
inner join own as b on a.x = b.x and frequent.cell - a.first_cell = b.y
where frequent.n >= a.min_count
{% endmacro %}
