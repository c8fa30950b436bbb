{% from 'duckdb/counting/keys.sql' import both_ways, key_if_wanted, key_of with context %}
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

firsts as (
    select cells.b, min(ranked.place, {{ enough }}) as places
    from {{ rows }} as cells
    inner join ranked on cells.x = ranked.x
    group by cells.b
),

wanting as (
    select x.x
    from ranked as x
    cross join (select min(n_x) as n_x, cast(1 as double) as together from ranked) as y
    where {{ key_of(by, 'x', 'y') }} >= x.floor
),

offers as materialized (
    select cells.x, firsts.places
    from {{ rows }} as cells
    inner join wanting on cells.x = wanting.x
    inner join firsts on cells.b = firsts.b
),

mates as (
    select distinct x, place
    from (select x, unnest(places) as place from offers)
    inner join (select x, min(places[{{ enough }}]) as last_place from offers group by x) using (x)
    where last_place is null or place <= last_place
)

select x, y, 1, forward, null
from (
    select x.x, y.x as y, x.floor, {{ key_if_wanted(by, 'x', 'y', true) }} as forward
    from (select *, cast(1 as double) as together from mates) as mates
    inner join ranked as x on mates.x = x.x
    inner join ranked as y on mates.place = y.place
    where x.x <> y.x
)
anti join ({{ both_ways(kept) }}) using (x, y)
where forward >= floor
