{{ config(enabled=var('nprec_fallback') and builds('related cart') != '') }}
{% set category = 'offers.category_y, ' if var('nprec_max_per_category') else '' %}
-- One row per list and item: the earliest place at which it was offered.
select
    {{ segments('offers') }}{% if builds('cart') -%}
    min(case when offers.place < {{ tier_offset(1) }} then offers.item_x end) as item_x,
    {% else -%}
    offers.item_x as item_x,
    {% endif -%}
    offers.item_y as item_y,
    {% if category %}
    offers.category_y as category_y,
    {% endif %}
    min(offers.place) as place,
    max(offers.score) as score,
    max(offers.n_xy) as n_xy
from {{ ref('nprec_offers') }} as offers
group by {{ list_keys('offers') }}{{ category }}offers.item_y
