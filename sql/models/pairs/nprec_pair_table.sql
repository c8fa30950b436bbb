{{ config(enabled=builds('related cart pairs matrix') != '') }}
-- One row per ordered pair that the rules allow: its 2×2 table, as doubles.
select
    {{ segments('pairs') }}pairs.item_x as item_x,
    pairs.item_y as item_y,
    {% if var('nprec_max_per_category') %}
    y.category_1 as category_y,
    {% endif %}
    {{ two_by_two('pairs.n_xy') }}
from {{ ref('nprec_pair_counts') }} as pairs
inner join {{ ref('nprec_items') }} as x on pairs.item_x = x.item{{ same_segments('pairs', 'x') }}
inner join {{ ref('nprec_items') }} as y on pairs.item_y = y.item{{ same_segments('pairs', 'y') }}
{{- where_all(pair_conditions('pairs.n_xy', 'x', 'y') ~ ('\ny.is_offered = 1' if has_offer_rules() else '')) }}
