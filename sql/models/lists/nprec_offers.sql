{{ config(enabled=var('nprec_fallback') and builds('related cart') != '') }}
{% set capped = var('nprec_max_per_category') %}
{% set levels = var('nprec_category') | length %}
-- One row per list and item offered to it: by behaviour, then content, then bestsellers.
select
    {{ segments() }}item_x,
    item_y,
    {% if capped %}
    category_y,
    {% endif %}
    {{ as_integer('list_rank') }} as place,
    score,
    n_xy
from {{ ref('nprec_ranked') }}
{% if var('nprec_content_lists') %}
union all
select
    {{ segments('lists') }}lists.item_x,
    content.item_y,
    {% if capped %}
    content.category_y,
    {% endif %}
    {{ tier_offset(1) }} + {{ as_integer('content.list_rank') }} as place,
    {{ as_double('null') }} as score,
    {{ as_double('null') }} as n_xy
from {{ ref('nprec_short_lists') }} as lists
inner join {{ var('nprec_content_lists') }} as content on lists.item_x = content.item_x
{% endif %}
{% for level in range(1, levels + 2) %}
{% set pool = 'in_pool_' ~ level if level <= levels else 'in_overall_pool' %}
{% set conditions %}
    pool.{{ pool }} = 1
    lists.item_x <> pool.item
    {{ 'lists.pool_size <= %s' % var('nprec_k') if level > 1 and pools_can_fill() else '' }}
    {{ 'lists.category_%d = pool.category_%d' % (level, level) if level <= levels else '' }}
    {{ same_segments('lists', 'pool')[5:] }}
    {{ category_condition('lists', 'pool') }}
{% endset %}
union all
select
    {{ segments('lists') }}lists.item_x,
    pool.item as item_y,
    {% if capped %}
    pool.category_1 as category_y,
    {% endif %}
    {{ tier_offset(1 + level) }} + {{ as_integer('pool.sales_rank') }} as place,
    {{ as_double('null') }} as score,
    {{ as_double('null') }} as n_xy
from {{ ref('nprec_short_lists') }} as lists
cross join {{ ref('nprec_bestsellers') }} as pool
{{- where_all(conditions) }}
{% endfor %}
