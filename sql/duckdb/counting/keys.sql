{# How the kept pairs are ranked: the larger key is the better. x and y are rows of the facts, and
   `together` is their count as a double. #}

{% macro score_of(by, x, y) -%}
    ({{ measure_of(by, 'together', x ~ '.n_x', y ~ '.n_x', x ~ '.n_baskets') | replace('\n', ' ') }})
{%- endmacro %}


{% macro key_of(by, x, y) -%}
    coalesce({{ rank_key(score_of(by, x, y), by) }}, cast('-infinity' as double))
{%- endmacro %}


{# Null for a pair that a threshold or a category rule turns away. #}
{% macro key_if_allowed(by, x, y, is_list) -%}
    {%- set conditions = pair_conditions('together', x, y) ~ '\n' ~ (
        score_conditions(score_of(by, x, y), 'together', x ~ '.n_x', y ~ '.n_x', x ~ '.n_baskets')
        if is_list else min_score_condition(score_of(by, x, y))
    ) -%}
    {%- set key = key_of(by, x, y) if is_list else 'cast(0 as double)' -%}
    {{ 'case' ~ where_all(conditions, 'when') ~ ' then ' ~ key ~ ' end' if conditions | trim else key }}
{%- endmacro %}


{# The kept pairs, once for each list that they are wanted in. #}
{% macro both_ways(kept) -%}
    select x, y, n_xy, forward as key from {{ kept }} where forward is not null
    union all
    select y, x, n_xy, backward from {{ kept }} where backward is not null
{%- endmacro %}
