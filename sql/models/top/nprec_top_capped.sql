{{ config(enabled=builds('top') != '') }}
{% if var('nprec_max_per_category') %}
-- The best few items of each category.
{{ within_category_cap(ref('nprec_item_scores'), segment_keys(), top_order()) }}
{% else %}
select * from {{ ref('nprec_item_scores') }}
{% endif %}
