{{ config(materialized='table', enabled=var('nprec_fallback') and builds('related cart') != '') }}
{% set k = var('nprec_k') %}
{% set cap = [var('nprec_max_per_category') or k, k] | min %}
{# A list cannot use its own item, nor its own category or more than the cap if the rules say so. #}
{% set pool_size = (k + 1) * (1 + (1 if cap < k else 0)) + (cap + 1 if var('nprec_different_category') else 0) %}
-- One row per bestseller, with its rank in each pool: its categories, and the whole catalogue.
-- A pool holds just enough items to fill any list.
select
    ranks.*,
    {% for name in var('nprec_category') %}
    case
        when row_number() over (
            partition by {{ segment_keys() }}category_{{ loop.index }} order by sales_rank
        ) <= {{ pool_size }} then 1 else 0
    end as in_pool_{{ loop.index }},
    {% endfor %}
    case
        when row_number() over ({{ partition_by(segment_keys()) }}order by sales_rank) <= {{ pool_size }}
            then 1 else 0
    end as in_overall_pool
from {{ ref('nprec_sales_ranks') }} as ranks
{% if var('nprec_category') %}
where category_1 is null or category_rank <= {{ cap + 1 }}
{% endif %}
