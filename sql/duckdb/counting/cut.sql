{% from 'duckdb/counting/keys.sql' import both_ways %}
{% set order = 'key desc, n_xy desc, place_y' %}
-- Exactly the best k of each item. Floors cannot do this where many pairs tie.
with candidates as (
    select
        pairs.*,
        {% if var('nprec_max_per_category') %}
        y.category_1 as category_y,
        {% endif %}
        places.place as place_y
    from ({{ both_ways(kept) }}) as pairs
    inner join {{ facts }} as y on pairs.y = y.x
    inner join (
        select x, row_number() over (order by {{ id_order('item') }}) as place from {{ items }}
    ) as places on pairs.y = places.x
),

capped as (
    {{ within_category_cap('candidates', 'x, ', order) if var('nprec_max_per_category') else 'select * from candidates' }}
)

select x, y, n_xy, key as forward, cast(null as double) as backward
from ({{ first_k('capped', 'x, ', order) }})
