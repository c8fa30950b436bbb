-- One row per item number: what scores and rules need, and the floor that a key must reach.
select
    numbers.x,
    items.n_x,
    items.n_baskets,
    {% if weighs_evidence %}
    items.n_items,
    items.surplus,
    items.total_surplus,
    {% endif %}
    {% if has_sides() %}
    items.n_y,
    items.y_surplus,
    {% endif %}
    {% if is_weighted() %}
    items.weight_scale,
    items.meeting_rate,
    {% endif %}
    {% if has_offer_rules() %}
    items.is_offered,
    {% endif %}
    {% if var('nprec_category') %}
    if(items.category_1 is null, null, dense_rank() over (order by items.category_1)) as category_1,
    {% endif %}
    cast('-infinity' as double) as floor
from {{ ref('nprec_items') }} as items
inner join {{ items }} as numbers on items.item = numbers.item{{ and_same_segment('items', 'numbers') }}
