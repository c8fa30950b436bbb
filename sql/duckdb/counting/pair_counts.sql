{% from 'duckdb/counting/keys.sql' import both_ways %}
-- Stands in for nprec_pair_counts: the kept pairs, under their items' ids.
select
    {{ segments('x') }}x.item as item_x,
    y.item as item_y,
    cast(pairs.n_xy as bigint) as n_xy
from ({{ both_ways(kept) }}) as pairs
inner join {{ items }} as x on pairs.x = x.x
inner join {{ items }} as y on pairs.y = y.x
