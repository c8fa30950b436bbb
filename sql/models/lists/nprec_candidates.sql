{{ config(enabled=builds('related cart') != '') }}
{% set conditions = where_all(score_conditions('score') ~ '\n' ~ min_count_condition(list_min_count())) %}
{% if list_measure() == 'llr' %}
-- The pairs that may be listed: under llr, those with lift above 1.
{% elif conditions %}
-- The pairs that may be listed.
{% endif %}
select * from {{ ref('nprec_pair_scores') }}
{{- conditions }}
