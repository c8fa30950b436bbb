{{ config(enabled=builds('explain') != '') }}
{% set seeds = var('nprec_seeds') %}
-- One row: the 2×2 table of two items, even if no basket holds both.
select
    x.item as item_x,
    y.item as item_y,
    {{ two_by_two('coalesce(pairs.n_xy, 0)') }}
from {{ ref('nprec_items') }} as x
cross join {{ ref('nprec_items') }} as y
left join {{ ref('nprec_pair_counts') }} as pairs on x.item = pairs.item_x and y.item = pairs.item_y
where {{ is_one_of('x.item', seeds[:1]) }} and {{ is_one_of('y.item', seeds[1:]) }}
