{# Which rows, pairs and items count. Conditions come one a line, and where_all() joins them.
   Users' ids and SQL may hold line breaks, so they never go through it. #}

{% macro where_all(conditions, keyword='where') -%}
    {%- set lines = conditions.split('\n') | map('trim') | select | list -%}
    {%- if lines | length == 1 -%}
        {{ '\n' ~ keyword }} {{ lines[0] }}
    {%- elif lines -%}
        {{ '\n' ~ keyword ~ '\n    ' ~ lines | join('\n    and ') }}
    {%- endif -%}
{%- endmacro %}


{# Whether an item may be recommended, whatever it is recommended for. #}
{% macro is_offered(item) -%}
    {%- set conditions = [] -%}
    {%- do conditions.append('not (' ~ is_one_of(item, var('nprec_exclude')) ~ ')') if var('nprec_exclude') else none -%}
    {%- do conditions.append('catalogue.is_available = 1') if var('nprec_items_where') else none -%}
    {{ conditions | join(' and ') }}
{%- endmacro %}


{# An item with no category shares one with nothing. #}
{% macro category_condition(category_x='category_x', category_y='category_y') -%}
    {%- if has_category_rule() -%}
        case when {{ category_x }} = {{ category_y }} then 1 else 0 end = {{ 1 if var('nprec_same_category') else 0 }}
    {%- endif -%}
{%- endmacro %}


{# For a cart, a category rule is about all the categories that it holds. #}
{% macro cart_category_condition(category) -%}
    {%- if has_category_rule() -%}
        {%- set is_shared = category ~ ' in (select category_1 from ' ~ ref('nprec_cart_categories') ~ ')' -%}
        {{ is_shared if var('nprec_same_category') else '(%s is null or not (%s))' % (category, is_shared) }}
    {%- endif -%}
{%- endmacro %}


{# The thresholds on a pair's counts. They hold both ways round. #}
{% macro count_conditions() %}
    {% if var('nprec_min_item_count') %}
        n_x >= {{ var('nprec_min_item_count') }}
        n_y >= {{ var('nprec_min_item_count') }}
    {% endif %}
    {% if var('nprec_min_support') %}
        {{ at_least(measure('support'), var('nprec_min_support')) }}
    {% endif %}
{% endmacro %}


{# What a scored pair needs to be in a list. #}
{% macro list_conditions() %}
    {% set is_excess = not var('nprec_in_macro') and list_measure() == 'excess' %}
    {% if var('nprec_in_macro') %}
        (measure <> 'llr' or {{ cross_difference() }} > 0)
    {% elif list_measure() == 'llr' %}
        {{ cross_difference() }} > 0
    {% elif is_excess %}
        {{ beyond_expected(is_weighted()) }} > 1e-9
    {% endif %}
    {% if not has_weak_tier() %}
        {{ link_condition() }}
    {% elif not is_excess %}
        {{ is_above_expected() }}
    {% endif %}
    {{ min_score_condition('score') }}
{% endmacro %}


{% macro min_score_condition(score, name='nprec_min_score') -%}
    {{ '' if var(name) is none else at_least(score, var(name)) }}
{%- endmacro %}


{# The pairs were counted down to least_count(), which another verb of the run may have lowered. #}
{% macro min_count_condition(count) -%}
    {{ '' if var('nprec_in_macro') or count | string == least_count() else 'n_xy >= ' ~ count }}
{%- endmacro %}


{% macro may_cancel() -%}
    {{ 'yes' if var('nprec_quantity') and var('nprec_basket') and not var('nprec_nothing_cancelled') else '' }}
{%- endmacro %}


{# The rows of the source, each beside the return that cancels it, if one does. #}
{% macro rows_with_returns() -%}
    {{ ref('nprec_source_rows') }} as source_rows
    {%- if may_cancel() %}

left join (
    select basket as cancelled_basket, item as cancelled_item, 1 as is_cancelled from {{ ref('nprec_cancelled') }}
) as cancelled on source_rows.basket = cancelled.cancelled_basket and source_rows.item = cancelled.cancelled_item
    {%- endif %}
{%- endmacro %}


{# What makes one of those rows count, whatever the period. #}
{% macro usable_conditions() %}
    basket is not null
    item is not null
    {{ 'coalesce(quantity, 1) > 0' if var('nprec_quantity') else '' }}
    {{ 'coalesce(is_cancelled, 0) = 0' if may_cancel() else '' }}
{% endmacro %}


{% macro until_condition() %}
    {% set until = var('nprec_until') %}
    {% if until and until | string | length == 'YYYY-MM-DD' | length %}
        event_time < {{ epoch_seconds(literal(until)) }} + {{ days_in_seconds(1) }}
    {% elif until %}
        event_time <= {{ epoch_seconds(literal(until)) }}
    {% endif %}
{% endmacro %}


{% macro period_conditions() %}
    {% set since = var('nprec_since') %}
    {{ until_condition() }}
    {% if since is number %}
        event_time > (select last_event - {{ days_in_seconds(since) }} from {{ ref('nprec_last_event') }})
        event_time <= (select last_event from {{ ref('nprec_last_event') }})
    {% elif since %}
        event_time >= {{ epoch_seconds(literal(since)) }}
    {% endif %}
{% endmacro %}
