{{ config(materialized='table') }}
-- One row per item that is in a basket: its counts, and what the rules need to know of it.
select
    {{ segments('counts') }}counts.item as item,
    {% for name in var('nprec_category') %}
    catalogue.category_{{ loop.index }} as category_{{ loop.index }},
    {% endfor %}
    {% if has_offer_rules() %}
    case when {{ is_offered('counts.item') }} then 1 else 0 end as is_offered,
    {% endif %}
    {{ as_double('counts.n_x') }} as n_x,
    {{ as_double('totals.n_baskets') }} as n_baskets
from {{ ref('nprec_item_counts') }} as counts
{% if var('nprec_segment') %}
inner join {{ ref('nprec_basket_counts') }} as totals on {{ same_segments('counts', 'totals')[5:] }}
{% else %}
cross join {{ ref('nprec_basket_counts') }} as totals
{% endif %}
{% if var('nprec_category') or var('nprec_items_where') %}
left join {{ ref('nprec_catalogue') }} as catalogue on counts.item = catalogue.item
{% endif %}
{% if builds('cart') and has_category_rule() %}
left join (
    select distinct category_1 as category
    from {{ ref('nprec_catalogue') }}
    where {{ is_one_of('item', var('nprec_seeds')) }}
) as cart on catalogue.category_1 = cart.category
{% endif %}
