{{ config(materialized='table') }}
-- One row per item that is in a basket: its counts, and what the rules need to know of it.
select
    {% for name in var('nprec_category') %}
    catalogue.category_{{ loop.index }} as category_{{ loop.index }},
    {% endfor %}
    {% if has_offer_rules() %}
    case when {{ is_offered('counts.item') }} then 1 else 0 end as is_offered,
    {% endif %}
    {% if has_sides() %}
    counts.n_y as n_y,
    counts.y_surplus as y_surplus,
    {% endif %}
    {% if is_weighted() %}
    coalesce(scales.weight_scale, 0) as weight_scale,
    -- The meetings of all pairs, shared out in proportion to n_x·n_y.
    coalesce(scales.total_meetings / nullif(
        sum(counts.n_x) over (partition by counts.segment) * sum(counts.{{ y_count() }}) over (partition by counts.segment)
        - sum(counts.n_x * counts.{{ y_count() }}) over (partition by counts.segment),
        0
    ), 0) as meeting_rate,
    {% endif %}
    {% for name in ['segment', 'item', 'n_x', 'n_baskets', 'n_items', 'surplus', 'total_surplus'] %}
    counts.{{ name }} as {{ name }}{{ '' if loop.last else ',' }}
    {% endfor %}
from {{ ref('nprec_item_surpluses') }} as counts
{% if is_weighted() %}
left join {{ ref('nprec_weight_scales') }} as scales on counts.segment = scales.segment
{% endif %}
{% if var('nprec_category') or var('nprec_items_where') %}
left join {{ ref('nprec_catalogue') }} as catalogue on counts.item = catalogue.item
{% endif %}
