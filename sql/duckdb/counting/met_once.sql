{% from 'duckdb/counting/keys.sql' import both_ways, key_if_allowed with context %}
{% set enough = var('nprec_k') + 1 %}
-- The pairs with a count of 1 that could be listed. Among those, {{ 'a rarer' if prefers_rare else 'an earlier' }} y is always the
-- better, so only each basket's first few in that order matter. One that was met more often
-- is either kept already or was not good enough even with its true count.
insert into {{ kept }}
with ranked as materialized (
    select
        facts.*,
        cast(row_number() over (order by {{ 'facts.n_x, ' if prefers_rare }}{{ id_order('items.item') }}) as integer) as place
    from {{ facts }} as facts
    inner join {{ items }} as items on facts.x = items.x
),

own_rows as materialized (
    select x, b from {{ rows }} inner join {{ wanting }} using (x)
),

firsts as materialized (
    select cells.b, min(ranked.place, {{ enough }}) as places
    from {{ rows }} as cells
    inner join (select distinct b from own_rows) as needed on cells.b = needed.b
    inner join ranked on cells.x = ranked.x
    group by cells.b
),

offers as materialized (
    select own_rows.x, own_rows.b, ends.first_place, ends.last_place
    from own_rows
    inner join (select b, places[1] as first_place, places[{{ enough }}] as last_place from firsts) as ends using (b)
),

-- Enough mates come this early, either from one basket or as the first of several.
limits as (
    select
        x,
        least(min(last_place), list_sort(list_distinct(min(first_place, {{ 2 * enough }})))[{{ enough }}], 2147483647) as latest
    from offers
    group by x
),

mates as (
    select distinct x, place
    from (
        select x, latest, unnest(places) as place
        from (select * from (select x, b, first_place, latest from offers inner join limits using (x) offset 0) where first_place <= latest)
        inner join firsts using (b)
    )
    where place <= latest
)

select x, y, 1, forward, null
from (
    select x.x, y.x as y, x.floor, {{ key_if_allowed(by, 'x', 'y', true) }} as forward
    from (select *, cast(1 as double) as together from mates) as mates
    inner join ranked as x on mates.x = x.x
    inner join ranked as y on mates.place = y.place
    offset 0
)
anti join (select x, y from ({{ both_ways(kept) }}) inner join {{ wanting }} using (x)) using (x, y)
where forward >= floor and x <> y
