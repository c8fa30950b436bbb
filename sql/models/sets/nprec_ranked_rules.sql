{% set longest = var('nprec_max_size') - 1 %}
{% set rules %}
(
        select
            segment, size, y_1, score, expected, evidence, n_xy, n_x, n_y,
            {% for name in ['support', 'confidence', 'lift'] %}
            {{ measure(name) }} as {{ name }},
            {% endfor %}
            {{ each_place('x_@ as item_@', longest) }}
        from {{ ref('nprec_rule_candidates' if var('nprec_all') else 'nprec_one_way_rules') }}
    )
{%- endset %}
-- One row per rule that is shown. Ties go to the higher count, then to the shorter rule, then to the lower ids.
{{ first_sets(rules, 'n_xy', each_place('item_@', longest) ~ ', y_1') }}
