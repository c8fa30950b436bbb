{% set left, right = var('nprec_seeds')[:-1], var('nprec_seeds')[-1:] %}
{% set has_the_rest %}n_left - has_item = {{ left | length - 1 }}{% endset %}
-- One row per item on the left of the rule asked about: the counts of the rule, and of the rule without that item.
select
    item,
    count(case when n_left = {{ left | length }} then 1 end) as n_x,
    count(case when n_left = {{ left | length }} and has_y = 1 then 1 end) as n_xy,
    count(case when {{ has_the_rest }} then 1 end) as shorter_n_x,
    count(case when {{ has_the_rest }} and has_y = 1 then 1 end) as shorter_n_xy
from (
    select
        dropped.item as item,
        count(case when {{ stands_for('members.item', left) }} then 1 end) as n_left,
        count(case when members.item = dropped.item then 1 end) as has_item,
        count(case when {{ stands_for('members.item', right) }} then 1 end) as has_y
    from {{ ref('nprec_basket_items') }} as members
    cross join {{ ref('nprec_items') }} as dropped
    where {{ is_seed('members.item') }} and {{ stands_for('dropped.item', left) }}
    group by dropped.item, members.basket
) as baskets
group by item
