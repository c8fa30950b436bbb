{{ config(enabled=builds('related cart') != '') }}
{% if var('nprec_max_per_category') %}
-- The best few candidates of each category, for each list.
{{ within_category_cap(ref('nprec_cart_scores'), list_keys(), pair_order(list_measure())) }}
{% else %}
select * from {{ ref('nprec_cart_scores') }}
{% endif %}
