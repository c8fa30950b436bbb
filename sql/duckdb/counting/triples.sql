{# Counts the sets of three from each basket's list of items, for data on which the words of sets.sql would be nearly
   empty. A triple is a pair (x, y) and a z that comes before y among the second items of all pairs. #}

{% macro pairs_with_cells(pairs, n_jobs) %}
-- One row per pair. Its triples have a run of cells in its job's array: one for each place before that of its y.
select
    *,
    cast(sum(place) over (partition by job order by id) - place as bigint) as first_cell,
    dense_rank() over (partition by job order by x) * (max(place) over () + 1) as x_key,
    x_key + place as pair_key
from (select *, parent % {{ n_jobs }} as job, cast(dense_rank() over (order by y) - 1 as integer) as place from {{ pairs }})
{% endmacro %}


{% macro n_cells(pairs) %}
select max(first_cell + place) from {{ pairs }}
{% endmacro %}


{% macro basket_lists(pairs, rows) %}
-- One row per basket: its items that are in pairs, and the places of those that are second items.
select list(x) as xs, list(place) filter (place is not null) as places
from {{ rows }}
inner join (
    select x, max(place) as place
    from (select x, null as place from {{ pairs }} union all select y, place from {{ pairs }})
    group by x
) using (x)
group by b
having count(place) > 1
{% endmacro %}


{% macro counts(pairs, lists, job, n_cells) %}
{% set cell = 'uinteger' if n_cells < 2 ** 32 else 'ubigint' %}
-- One row per frequent triple of a job, as the two pairs that make it.
with own as not materialized (
    select * from {{ pairs }} where job = {{ job }}
),

pair_rows as (
    -- One row per pair and basket that holds it.
    select own.first_cell, meetings.place, meetings.places
    from (
        select x_key, unnest(places) as place, places
        from (select unnest(xs) as x, places from {{ lists }})
        inner join (select distinct x, x_key from own) using (x)
    ) as meetings
    inner join own on meetings.x_key + meetings.place = own.pair_key
),

frequent as (
    -- The % changes no cell. It shows DuckDB their range, so that it counts in an array.
    select cast(first_cell + z_place as {{ cell }}) % cast({{ n_cells }} as {{ cell }}) as cell, count(*) as n
    from (select first_cell, place, unnest(places) as z_place from pair_rows)
    where z_place < place
    group by cell
    having count(*) >= (select min(min_count) from own)
)

select least(a.id, b.id) as a, greatest(a.id, b.id) as b, frequent.n
from frequent
asof inner join (select * from own where place > 0) as a on frequent.cell >= a.first_cell
inner join own as b on a.x = b.x and frequent.cell - a.first_cell = b.place
where frequent.n >= a.min_count
{% endmacro %}
