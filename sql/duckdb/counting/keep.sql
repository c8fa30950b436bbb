{% from 'duckdb/counting/keys.sql' import pair_figures, unblocked_keys, with_keys with context %}
{% set pairs %}
    select
        counts.x,
        counts.y,
        counts.n_xy as together,
        {% if is_weighted() %}
        counts.weight,
        cast(counts.weight as double) * x.weight_scale as w_xy,
        x.meeting_rate,
        {% endif %}
        {% for side, other in [('x', 'y'), ('y', 'x')] %}
        {% set floor = 'cast(null as double)' if side == 'y' and has_sides() else side ~ '.floor' %}
        {{ 'if(%s.is_offered = 1, %s, null)' % (other, floor) if has_offer_rules() else floor }} as {{ side }}_floor,
        {% endfor %}
        {{ pair_figures('counts.n_xy', 'x', 'y') }}
    from (
{{ counts }}
    ) as counts
    inner join {{ figures }} as x on counts.x = x.x
    inner join {{ figures }} as y on counts.y = y.x
{% endset %}
{% set turned %}
    select
        x, y, together, x_floor, y_floor, key as forward, n_xy, n_y as n_x, n_x as n_y, n_baskets,
        {{ 'weight, w_xy,' if is_weighted() }}
        {{ 'n_items, surplus_x, surplus_y, total_surplus,' if weighs_evidence }}
        {{ 'category_x, category_y' if has_category_rule() }}
    from ({{ with_keys(pairs, by, is_list) }})
{% endset %}
{# With two sides, a pair is only for the list of its x. #}
{% set has_one_key = is_symmetric or has_sides() %}
{% set forward = 'key' if has_one_key else 'forward' %}
-- Of some counted pairs, those that could still be listed, with their keys in either direction.
-- Here and in the counts, "offset 0" keeps a filter or a function out of a join, where it is slow.
insert into {{ kept }}
with passed as materialized (
    select
        x,
        y,
        together{{ and_weight() }},
        if({{ forward }} >= x_floor, {{ forward }}, null) as forward,
        if(key >= y_floor, key, null) as backward
    from (
        {{ with_keys(pairs if has_one_key else turned, by, is_list) }}
        offset 0
    )
    where {{ forward }} >= x_floor or key >= y_floor
)

{% if is_list and var('nprec_block') %}
{{ unblocked_keys('passed', items) }}
{% else %}
select * from passed
{% endif %}
