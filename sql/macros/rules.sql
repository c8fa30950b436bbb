{# Which pairs and items may be listed, and in what order.
   Conditions come one a line, and where_all() joins them. A macro used as a flag is 'yes' or ''. #}

{% macro where_all(conditions, keyword='where') -%}
    {%- set lines = conditions.split('\n') | map('trim') | select | list -%}
    {%- if lines | length == 1 -%}
        {{ '\n' ~ keyword }} {{ lines[0] }}
    {%- elif lines -%}
        {{ '\n' ~ keyword ~ '\n    ' ~ lines | join('\n    and ') }}
    {%- endif -%}
{%- endmacro %}


{% macro builds(verbs) -%}
    {{ 'yes' if verbs.split() | select('in', var('nprec_verbs')) | list else '' }}
{%- endmacro %}


{% macro by_content() -%}
    {{ 'yes' if var('nprec_tags') and not var('nprec_fallback') else '' }}
{%- endmacro %}


{% macro has_offer_rules() -%}
    {{ 'yes' if var('nprec_exclude') or var('nprec_items_where') or builds('cart') else '' }}
{%- endmacro %}


{% macro has_category_rule() -%}
    {{ 'yes' if var('nprec_same_category') or var('nprec_different_category') else '' }}
{%- endmacro %}


{% macro list_min_count() -%}
    {{ var('nprec_content_min_count' if by_content() else 'nprec_min_count') }}
{%- endmacro %}


{# The smallest count that any verb being built can use. #}
{% macro least_count() -%}
    {%- set counts = [var('nprec_content_min_count' if by_content() else 'nprec_min_count')]
        if builds('related cart') else [] -%}
    {%- for verb in ['pairs', 'matrix', 'explain'] if builds(verb) -%}
        {%- do counts.append(var('nprec_' ~ verb ~ '_min_count')) -%}
    {%- endfor -%}
    {{ counts | min if counts else 1 }}
{%- endmacro %}


{% macro list_measure() -%}
    {{ var('nprec_content_by' if by_content() else 'nprec_by') }}
{%- endmacro %}


{% macro top_measure() -%}
    {{ var('nprec_top_by') or ('damped_mean' if var('nprec_rating') else 'count') }}
{%- endmacro %}


{# The caller's SQL for the chosen measure. In a DuckDB macro the choice is made at run time. #}
{% macro for_measure(chosen, names) -%}
    {%- if chosen == 'measure' -%}
        case measure
        {% for name in names.split() %}
        when '{{ name }}' then {{ caller(name) }}
        {% endfor %}
        else error('measure must be one of: {{ names.split() | join(', ') }}')
    end
    {%- else -%}
        {{ caller(chosen) }}
    {%- endif -%}
{%- endmacro %}


{% macro rank_key(score, name) -%}
    {%- if name == 'measure' -%}
        if(measure = 'llr', {{ rank_key(score, 'llr') }}, {{ score }})
    {%- else -%}
        {{ rounded_for_ranking(score) if name == 'llr' or builds('cart') else score }}
    {%- endif -%}
{%- endmacro %}


{% macro pair_order(name, score='score', n_xy='n_xy', item_y='item_y') -%}
    {{ rank_key(score, name) }} {{ descending() }}, {{ n_xy }} desc, {{ id_order(item_y) }}
{%- endmacro %}


{% macro top_order() -%}
    {{ rounded_for_ranking('score') }} {{ descending() }}, n_x desc, {{ id_order('item') }}
{%- endmacro %}


{# The columns that tell one list from another, each followed by a comma. A cart has one list. #}
{% macro list_keys(table=none) -%}
    {{ segment_keys(table) }}{{ '' if builds('cart') else (table ~ '.' if table else '') ~ 'item_x, ' }}
{%- endmacro %}


{% macro partition_by(keys) -%}
    {{ 'partition by ' ~ keys.rstrip(', ') ~ ' ' if keys else '' }}
{%- endmacro %}


{# Whether an item may be recommended, whatever it is recommended for. #}
{% macro is_offered(item) -%}
    {%- set conditions = [] -%}
    {%- set barred = var('nprec_exclude') + (var('nprec_seeds') if builds('cart') else []) -%}
    {%- do conditions.append('not (' ~ is_one_of(item, barred) ~ ')') if barred else none -%}
    {%- do conditions.append('catalogue.is_available = 1') if var('nprec_items_where') else none -%}
    {%- if builds('cart') and has_category_rule() -%}
        {%- do conditions.append('cart.category is ' ~ ('not null' if var('nprec_same_category') else 'null')) -%}
    {%- endif -%}
    {{ conditions | join(' and ') }}
{%- endmacro %}


{# An item with no category shares one with nothing. For a cart, is_offered() has seen to this. #}
{% macro category_condition(x, y) -%}
    {%- if has_category_rule() and not builds('cart') -%}
        case when {{ x }}.category_1 = {{ y }}.category_1 then 1 else 0 end = {{ 1 if var('nprec_same_category') else 0 }}
    {%- endif -%}
{%- endmacro %}


{# Conditions that need no score, and hold both ways round. x and y are rows of nprec_items. #}
{% macro pair_conditions(n_xy, x, y) %}
    {% if var('nprec_min_item_count') %}
        {{ x }}.n_x >= {{ var('nprec_min_item_count') }}
        {{ y }}.n_x >= {{ var('nprec_min_item_count') }}
    {% endif %}
    {% if var('nprec_min_support') %}
        {{ at_least(measure('support', as_double(n_xy), n=x ~ '.n_baskets'), var('nprec_min_support')) }}
    {% endif %}
    {{ category_condition(x, y) }}
{% endmacro %}


{% macro score_conditions(score, n_xy='n_xy', n_x='n_x', n_y='n_y', n='n_baskets') %}
    {% if list_measure() == 'llr' or var('nprec_lift_above_one') %}
        {{ excess(n_xy, n_x, n_y, n) }} > 0
    {% elif list_measure() == 'measure' %}
        (measure <> 'llr' or {{ excess(n_xy, n_x, n_y, n) }} > 0)
    {% endif %}
    {{ min_score_condition(score) }}
{% endmacro %}


{% macro min_score_condition(score, name='nprec_min_score') -%}
    {{ '' if var(name) is none else at_least(score, var(name)) }}
{%- endmacro %}


{% macro min_count_condition(count) -%}
    {{ '' if count | string == least_count() else 'n_xy >= ' ~ count }}
{%- endmacro %}


{# The rows of a relation that are within the cap of their category. #}
{% macro within_category_cap(relation, keys, order) -%}
select * from (
    select
        candidates.*,
        row_number() over (
            partition by {{ keys }}category_y
            order by {{ order }}
        ) as category_rank
    from {{ relation }} as candidates
) as placed
where category_y is null or category_rank <= {{ var('nprec_max_per_category') }}
{%- endmacro %}


{# The first k rows of each list, numbered as list_rank. A lone list needs no full sort. #}
{% macro first_k(relation, keys, order) -%}
{%- set seeds = var('nprec_seeds') -%}
{%- set is_one_list = not keys or (keys == 'item_x, ' and seeds is not mapping and seeds | length == 1) -%}
select * from (
    select
        candidates.*,
        row_number() over (
            {{ partition_by(keys) }}order by {{ order }}
        ) as list_rank
    {% if is_one_list %}
    from (select * from {{ relation }} order by {{ order }} limit {{ var('nprec_k') }}) as candidates
    {% else %}
    from {{ relation }} as candidates
    {% endif %}
) as ranked
where list_rank <= {{ var('nprec_k') }}
{%- endmacro %}


{# Whether the bestsellers of a large enough category are sure to fill a list by themselves. #}
{% macro pools_can_fill() -%}
    {{ 'yes' if var('nprec_category') and not var('nprec_max_per_category') and not var('nprec_different_category') else '' }}
{%- endmacro %}


{# A fallback's place in a list is its tier's offset plus its rank within the tier. #}
{% macro tier_offset(tier) -%}
    {{ tier * 10000000000 }}
{%- endmacro %}


{% macro source_of(place) -%}
    case
        when {{ place }} < {{ tier_offset(1) }} then 'behaviour'
        when {{ place }} < {{ tier_offset(2) }} then 'content'
        when {{ place }} < {{ tier_offset(2 + var('nprec_category') | length) }} then 'category'
        else 'bestsellers'
    end
{%- endmacro %}
