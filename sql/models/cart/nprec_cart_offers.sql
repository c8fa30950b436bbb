{% set levels = var('nprec_category') | length %}
-- One row per item offered to the cart: pins; by behaviour, in its segment and then overall; then content, then bestsellers.
{{ offers_before_bestsellers('nprec_cart_ranked', lists='nprec_listed_items') }}
{% for level in range(1, levels + 2 if var('nprec_fallback') else 1) %}
{% set conditions %}
    {{ '' if loop.last else 'cart.category_%d = sellers.category_%d' % (level, level) }}
    {{ cart_category_condition('sellers.category_1') }}
{% endset %}
union all
select
    cart.segment,
    cart.item_x,
    sellers.item as item_y,
    {{ offer_columns(3 + level, 'bestsellers' if loop.last else 'category', 'sellers.sales_rank', 'sellers.category_1') }}
from {{ ref('nprec_listed_items') }} as cart
inner join {{ ref('nprec_sales_ranks') }} as sellers on cart.segment = sellers.segment
where not ({{ is_seed('sellers.item') }})
{{- where_all(conditions, 'and') }}
{% endfor %}
