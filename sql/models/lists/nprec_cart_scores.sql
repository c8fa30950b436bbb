{{ config(enabled=builds('related cart') != '') }}
{% if builds('cart') %}
{% set window = 'partition by ' ~ segment_keys() ~ 'item_y order by '
    ~ rounded_for_ranking('pairs.score') ~ ' ' ~ descending() ~ ', pairs.n_xy desc, ' ~ id_order('item_x') %}
-- One row per suggestion: its scores summed over the cart, and the item_x that gave the most.
-- The sum runs in a fixed order, so that it comes out the same every time.
select
    {{ segments() }}item_x,
    item_y,
    {% if var('nprec_max_per_category') %}
    category_y,
    {% endif %}
    n_y,
    total_count as n_xy,
    total_score as score
from (
    select
        pairs.*,
        sum(pairs.n_xy) over (partition by {{ segment_keys() }}item_y) as total_count,
        sum(pairs.score) over (
            {{ window }}
            rows between current row and unbounded following
        ) as total_score,
        row_number() over ({{ window }}) as contribution_rank
    from {{ ref('nprec_candidates') }} as pairs
) as contributions
where contribution_rank = 1
{% else %}
select * from {{ ref('nprec_candidates') }}
{% endif %}
