{# Where the vars decide which model comes before another. No model exists only to pass rows on. #}

{% macro source_lines() -%}
    {{ ref('nprec_whole_lines') if var('nprec_order_field') else var('nprec_source') }}
{%- endmacro %}


{# The rows of the source that --where keeps. #}
{% macro asked_rows() -%}
    {%- if var('nprec_where') -%}
(
    select * from {{ source_lines() }}
    where (
        {{ var('nprec_where') }}
    )
)
    {%- else -%}
        {{ source_lines() }}
    {%- endif -%}
{%- endmacro %}


{# Those rows, with the sides that each is on. #}
{% macro rows_with_sides() -%}
(
    select
        *,
        {% for side in ['x', 'y'] %}
        case when (
            {{ var('nprec_' ~ side ~ '_where') or '1 = 1' }}
        ) then 1 else 0 end as nprec_is_{{ side }}{{ '' if loop.last else ',' }}
        {% endfor %}
    from {{ asked_rows() }}{{ ' as asked' if var('nprec_where') else '' }}
)
{%- endmacro %}


{# A table with a row for each segment and basket, and the baskets that hold no item but count in N. #}
{% macro with_empty_baskets(baskets) -%}
    {%- if var('nprec_has_empty_baskets') and not by_content() and not has_segments(['items']) and not session_gap() and not looks_ahead() -%}
        (select segment, basket from {{ baskets }} union select segment, basket from {{ ref('nprec_empty_baskets') }}) as baskets
    {%- else -%}
        {{ baskets }}
    {%- endif -%}
{%- endmacro %}


{% macro interaction_rows() -%}
    {{ ref('nprec_sessions' if session_gap() else 'nprec_interactions') }}
{%- endmacro %}


{% macro item_rows() -%}
    {{ ref('nprec_rolled_up') if var('nprec_roll_up') else ref('nprec_family_rows') if var('nprec_family') else interaction_rows() }}
{%- endmacro %}


{# The rows that make up the baskets: a segment, a basket and an item, perhaps more than once. #}
{% macro basket_rows() -%}
    {{ ref('nprec_dated_rows') if looks_ahead() else grouped_rows() }}
{%- endmacro %}


{% macro grouped_rows() -%}
    {%- if by_content() -%}
        {{ ref('nprec_family_tags' if var('nprec_family') else 'nprec_item_tags') }}
    {%- else -%}
        {{ ref('nprec_rows_with_overall') if has_overall_tier() else segmented_rows() }}
    {%- endif -%}
{%- endmacro %}


{% macro segmented_rows() -%}
    {{ ref('nprec_events_by_item_segment' if has_segments(['items']) else 'nprec_events') }}
{%- endmacro %}


{# The ordered pairs to score, each with its n_xy. #}
{% macro counted_pairs() -%}
    {{ var('nprec_kept_pairs') or ref('nprec_joined_pairs' if joins_both_ways() else 'nprec_pair_counts') }}
{%- endmacro %}


{# One row per basket and item, with one rating and one time. #}
{% macro basket_ratings() -%}
    {{ ref('nprec_events' if var('nprec_distinct_rows') or not var('nprec_basket') else 'nprec_basket_ratings') }}
{%- endmacro %}


{% macro item_figures() -%}
    {{ ref('nprec_item_means' if var('nprec_rating') else 'nprec_item_totals') }}
{%- endmacro %}


{% macro related_lists() -%}
    {{ ref('nprec_filled_lists' if has_offers() else 'nprec_ranked') }}
{%- endmacro %}


{% macro cart_list() -%}
    {{ ref('nprec_cart_filled' if has_offers() else 'nprec_cart_ranked') }}
{%- endmacro %}
