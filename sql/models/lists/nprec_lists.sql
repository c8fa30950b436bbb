{{ config(enabled=builds('related cart') != '') }}
{% if var('nprec_fallback') %}
-- The first k offers of each list, with where each came from.
select
    {{ segments('filled') }}filled.item_x as item_x,
    filled.item_y as item_y,
    filled.list_rank as list_rank,
    filled.score as score,
    filled.n_xy as n_xy,
    coalesce(x.n_x, 0) as n_x,
    coalesce(y.n_x, 0) as n_y,
    {{ source_of('filled.place') }} as list_source
from (
    {{ first_k(ref('nprec_capped_offers'), list_keys(), 'place') | indent(4) }}
) as filled
left join {{ ref('nprec_items') }} as x on filled.item_x = x.item{{ same_segments('filled', 'x') }}
left join {{ ref('nprec_items') }} as y on filled.item_y = y.item{{ same_segments('filled', 'y') }}
{% else %}
select * from {{ ref('nprec_ranked') }}
{% endif %}
