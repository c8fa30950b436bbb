{% from 'duckdb/counting/kept.sql' import both_ways with context %}
{% from 'duckdb/counting/keys.sql' import pair_figures, with_keys with context %}
{% set k = var('nprec_k') %}
{% set pairs %}
    select x.x, y.x as y, x.floor, {{ pair_figures(1, 'x', 'y') }}
    from companions
    inner join placed as x on companions.x = x.x
    inner join placed as y on companions.place = y.place
{% endset %}
-- The pairs that met once and could be listed. Among such pairs, {{ 'a rarer' if prefers_rare else 'an earlier' }} y always ranks higher,
-- so each item has a fixed place as a companion, and x needs only the k best-placed items that it met.
-- One of those that it met more often is either kept already, or not good enough even with its true count.
insert into {{ kept }}
with placed as materialized (
    select
        figures.*,
        items.meetings,
        cast(row_number() over by_place as integer) as place,
        (sum(items.meetings) over by_place) / sum(items.meetings) over () as share_so_far
    from {{ figures }} as figures
    inner join {{ items }} as items on figures.x = items.x
    window by_place as (order by {{ 'figures.n_x, ' if prefers_rare }}{{ id_order('items.item') }} rows unbounded preceding)
),

-- So few of the first places that the average item meets them about {{ 5 * k }} times.
first_placed as materialized (
    select x, place
    from placed
    where share_so_far <= (select {{ 5 * k }} / avg(seekers.meetings) from placed as seekers inner join {{ unfilled }} using (x))
),

-- The items that find k companions there, which are most.
filled as materialized (
    select x, list_filter(places, lambda place, i: i = 1 or place <> places[i - 1]) as companions  -- noqa: PRS
    from (select x, min(place, {{ k + k // 2 }}) as places from ({{ few_meetings(unfilled, 'first_placed') }}) group by x)
    where len(companions) >= {{ k }}
),

others as materialized (
    select x from {{ unfilled }} anti join filled using (x)
),

companions as (
    select x, unnest(companions[:{{ k }}]) as place from filled
    union all
    select x, unnest(min(place, {{ k }}))
    from (select distinct x, place from ({{ all_meetings('others', 'placed') }}))
    group by x
)

select x, y, 1, key, null
from (
    {{ with_keys(pairs, by, is_list=true) }}
    offset 0
)
anti join (select x, y from ({{ both_ways(kept) }}) inner join {{ unfilled }} using (x)) using (x, y)
where key >= floor
