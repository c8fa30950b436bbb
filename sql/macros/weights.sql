{# A basket's weight changes w_xy, and so the measures that use it. Every count, threshold and verdict stays as it is. #}

{% macro is_weighted() -%}
    {%- set measures = var('nprec_chance_measures') -%}
    {%- set is_used = builds('pairs explain')
        or (builds('related cart') and list_measure() in measures)
        or (builds('matrix') and matrix_measure() in measures) -%}
    {{ 'yes' if (var('nprec_weight') or var('nprec_half_life')) and is_used and not by_content() else '' }}
{%- endmacro %}


{# The column that carries a pair's weight, to follow its n_xy in a select list. #}
{% macro and_weight(value='weight') -%}
    {{ '' if not is_weighted() else ', weight' if value == 'weight' else ', %s as weight' % value }}
{%- endmacro %}


{# From 0 to 1. By size, it is 1/(size - 1): one over the number of items that each item meets there.
   A basket with no time, or one in the future, is as old as the oldest. #}
{% macro basket_weight() -%}
    {%- set factors = ['size / meetings'] if var('nprec_weight') else [] -%}
    {%- set age = 'coalesce(latest - case when basket_time <= latest then basket_time else earliest end, 0)' -%}
    {%- do factors.append(decay(age ~ ' / ' ~ days_in_seconds(var('nprec_half_life')))) if var('nprec_half_life') else none -%}
    {{ factors | join(' * ') }}
{%- endmacro %}
