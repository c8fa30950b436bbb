{% set levels = var('nprec_category') | length %}
-- One row per list and item offered to it: pins; by behaviour, in its segment and then overall; then content, then bestsellers.
{{ offers_before_bestsellers('nprec_ranked', lists='nprec_short_lists') }}
{% for level in range(1, levels + 2 if var('nprec_fallback') else 1) %}
{% set conditions %}
    pool.excess_{{ level }} <= {{ 'pool.most_blocked' if var('nprec_block') else 0 }}
    {{ 'pool.excess_%d <= lists.n_blocked' % level if var('nprec_block') else '' }}
    lists.item_x <> pool.item
    {{ '' if loop.last else 'lists.category_%d = pool.category_%d' % (level, level) }}
    {{ 'lists.pool_size <= %s' % var('nprec_k') if level > 1 and pools_can_fill() else '' }}
    {{ category_condition('lists.category_1', 'pool.category_1') }}
{% endset %}
union all
select
    lists.segment,
    lists.item_x,
    pool.item as item_y,
    {{ offer_columns(3 + level, 'bestsellers' if loop.last else 'category', 'pool.sales_rank', 'pool.category_1') }}
from {{ ref('nprec_short_lists') }} as lists
inner join {{ ref('nprec_bestsellers') }} as pool on lists.segment = pool.segment
{{- where_all(conditions) }}
{% endfor %}
