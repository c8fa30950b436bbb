{{ config(materialized='table', enabled=var('nprec_fallback') and builds('related cart') != '') }}
{% set k = var('nprec_k') %}
{% set cap = [var('nprec_max_per_category') or k + 1, k + 1] | min %}
{# A list cannot use its own item, nor its own category if the rules say so. #}
{% set pool_size = k + 1 + (cap if var('nprec_different_category') else 0) %}
{% set within_cap = 'case when category_rank > %d and category_1 is not null then 0 else 1 end' % cap if var('nprec_category') else 1 %}
-- One row per bestseller, with the pools that it is in: its categories', and the whole catalogue's.
-- A pool holds just enough items to fill any list, and one of each category to stand in for the list's own.
select
    ranks.*,
    {% for level in range(1, var('nprec_category') | length + 2) %}
    case
        when sum({{ within_cap }}) over (
            {{ partition_by(segment_keys() ~ ('' if loop.last else 'category_' ~ level)) }}order by sales_rank
            rows between unbounded preceding and current row
        ) <= {{ pool_size }} then 1 else 0
    end as {{ 'in_overall_pool' if loop.last else 'in_pool_' ~ level ~ ',' }}
    {% endfor %}
from {{ ref('nprec_sales_ranks') }} as ranks
{% if var('nprec_category') %}
where category_1 is null or category_rank <= {{ cap + 1 }}
{% endif %}
