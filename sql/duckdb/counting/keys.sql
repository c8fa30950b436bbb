{# How the kept pairs are ranked. x and y are rows of the facts; the larger key is the better. #}

{% macro score_of(by, x, y) -%}
    {{ measure_of(by, 'together', x ~ '.n_x', y ~ '.n_x', x ~ '.n_baskets') }}
{%- endmacro %}


{% macro key_of(by, x, y) -%}
    coalesce({{ rank_key('(' ~ score_of(by, x, y) ~ ')', by) }}, cast('-infinity' as double))
{%- endmacro %}


{# The key of y in the list of x; null if it cannot be in that list. #}
{% macro key_if_wanted(by, x, y, is_list) -%}
    {%- set score = '(' ~ score_of(by, x, y) ~ ')' -%}
    {%- set conditions = pair_conditions('together', x, y) ~ '\n' ~ (
        score_conditions(score | replace('\n', ' '), 'together', x ~ '.n_x', y ~ '.n_x', x ~ '.n_baskets')
        if is_list else min_score_condition(score | replace('\n', ' '))
    ) -%}
    case when true{{ where_all(conditions, 'and') }} then {{ key_of(by, x, y) if is_list else 0 }} end
{%- endmacro %}


{# The kept pairs, once for each list that they are wanted in. #}
{% macro both_ways(kept) -%}
    select x, y, n_xy, forward as key from {{ kept }} where forward is not null
    union all
    select y, x, n_xy, backward from {{ kept }} where backward is not null
{%- endmacro %}
