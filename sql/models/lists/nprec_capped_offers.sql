{{ config(enabled=var('nprec_fallback') and builds('related cart') != '') }}
{% if var('nprec_max_per_category') %}
-- The first few offers of each category, for each list.
{{ within_category_cap(ref('nprec_first_offers'), list_keys(), 'place') }}
{% else %}
select * from {{ ref('nprec_first_offers') }}
{% endif %}
