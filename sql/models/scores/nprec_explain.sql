{{ config(materialized='nprec_result', enabled=builds('explain') != '') }}
{% set clearly_more = 1.2 %}
-- One row: the cells of the 2×2 table, every measure, the verdict, and the likeliest reason for it.
select
    {{ shown_id('pair.item_x') }} as item_x,{{ shown_label('label_x') }}
    {{ shown_id('pair.item_y') }} as item_y,{{ shown_label('label_y') }}
    {% for name in ['n_baskets', 'n_x', 'n_y', 'n_xy', 'n_not_x', 'n_not_x_y', 'n_not_y', 'n_x_only', 'n_neither'] %}
    {{ as_integer('pair.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ confidence_without_x('pair') }} as confidence_without_x,
    {% for name in var('nprec_measures') %}
    pair.{{ quoted(name) }} as {{ quoted(name) }},
    {% endfor %}
    {% if is_weighted() %}
    pair.w_xy as w_xy,
    pair.meeting_rate as meeting_rate,
    {% endif %}
    {% for name in ['surplus_x', 'surplus_y', 'total_surplus', 'from_popularity', 'expected', 'evidence', 'verdict'] %}
    pair.{{ name }} as {{ name }},
    {% endfor %}
    {% if explains_a_rule() %}
    -- With several items on the left there is a row for each, with what it adds to the rule without it.
    {% for name in 'n_x_without n_xy_without shorter_confidence added_expected added_evidence added_verdict'.split() %}
    steps.{{ name }} as {{ name }},
    {% endfor %}
    {% endif %}
    -- A fifth more than expected is clearly more.
    case
        when pair.verdict = 'real' and pair.n_xy < {{ clearly_more }} * pair.expected then 'slight link'
        when pair.verdict = 'real' then 'link'
        when pair.verdict = 'thin' then 'possible link'
        when {{ is_telling('pair.llr') }} then 'basket sizes'
        when {{ is_telling('-pair.llr') }} then 'apart'
        when pair.n_xy = 0 then 'never met'
        when pair.n_xy >= {{ clearly_more }} * pair.expected then 'too few baskets'
        else 'popularity'
    end as reason
from (
    select
        measures.*,
        {{ expected_by_popularity() }} as from_popularity
    from {{ ref('nprec_pair_measures') }} as measures
) as pair
{{- label_join('label_x', 'pair.item_x') }}
{{- label_join('label_y', 'pair.item_y') }}
{% if explains_a_rule() %}
inner join {{ ref('nprec_one_rule_steps') }} as steps on pair.item_x = steps.item_x
order by {{ id_order('pair.item_x') }}
{% endif %}
