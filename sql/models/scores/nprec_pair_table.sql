-- One row per ordered pair that meets the thresholds: its 2×2 table and its expected count, as doubles.
select
    counts.*,
    {{ other_cells() }},
    {{ expected() }} as expected
from (
    select
        pairs.segment as segment,
        pairs.item_x as item_x,
        pairs.item_y as item_y,
        {% if var('nprec_category') %}
        x.category_1 as category_x,
        y.category_1 as category_y,
        {% endif %}
        {{ as_double('pairs.n_xy') }} as n_xy,
        {% if is_weighted() %}
        {{ as_double('pairs.weight') }} * x.weight_scale as w_xy,
        x.meeting_rate as meeting_rate,
        {% endif %}
        x.n_x as n_x,
        y.{{ y_count() }} as n_y,
        x.n_baskets as n_baskets,
        x.n_items as n_items,
        x.surplus as surplus_x,
        y.{{ y_surplus() }} as surplus_y,
        x.total_surplus as total_surplus
    from {{ ref('nprec_one_pair') if builds('explain') else counted_pairs() }} as pairs
    inner join {{ ref('nprec_items') }} as x on pairs.item_x = x.item{{ and_same_segment('pairs', 'x') }}
    inner join {{ ref('nprec_items') }} as y on pairs.item_y = y.item{{ and_same_segment('pairs', 'y') }}
    {% if has_offer_rules() %}
    where y.is_offered = 1
    {% endif %}
) as counts
{{- where_all(count_conditions()) }}
