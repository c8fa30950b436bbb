{# What chance would give, allowing for popularity and for basket sizes. docs/chance.md works an example. #}

{# The meetings of an item beyond those that its popularity explains, times N. That is a whole number,
   so its sum does not depend on the order of the rows. `others` sums the counts of the items that it could meet. #}
{% macro surplus_times_n(meetings, count, others) -%}
    {%- set surplus = '%s * n_baskets - %s * (%s)' % (meetings, count, others) -%}
    case when {{ surplus }} > 0 then {{ surplus }} else 0 end
{%- endmacro %}


{% macro expected_by_popularity() -%}
    n_x * n_y / n_baskets
{%- endmacro %}


{# Items that favour large baskets meet more often than that. #}
{% macro expected() -%}
    {{ expected_by_popularity() }} + coalesce(surplus_x * surplus_y / nullif(total_surplus, 0), 0)
{%- endmacro %}


{# The margin keeps a count that equals the expected one on paper from passing it by a last bit. #}
{% macro is_above_expected() -%}
    n_xy > expected + 1e-9
{%- endmacro %}


{# G² of the 2×2 table against the table with the same margins whose first cell is `expected`. #}
{% macro evidence(guarded=true) -%}
    {%- set formula = g_squared({
        'n_xy': 'n_xy / expected',
        'n_neither': 'n_neither / (n_baskets - n_x - n_y + expected)',
        'n_x_only': 'n_x_only / (n_x - expected)',
        'n_not_x_y': 'n_not_x_y / (n_y - expected)',
    }, guarded) -%}
    {{ 'case when %s then %s else 0 end' % (is_above_expected(), formula) if guarded else formula }}
{%- endmacro %}


{# By chance alone, G² passes 3.84 one time in 20. #}
{% macro is_telling(g_squared='evidence') -%}
    {{ g_squared }} >= 3.84
{%- endmacro %}


{# It passes 10.83 one time in 1,000, and 2·ln(n) less than once in n tries. #}
{% macro is_real(n_tried='n_items') -%}
    n_xy >= 2 and evidence >= 10.83 and evidence >= 2 * ln({{ n_tried }})
{%- endmacro %}


{% macro verdict() -%}
    case when {{ is_real() }} then 'real' when {{ is_telling() }} then 'thin' else 'chance' end
{%- endmacro %}


{% macro has_too_few_baskets() -%}
    n_baskets < {{ var('nprec_fewest_baskets_to_tell') }}
{%- endmacro %}


{# What a pair must show to be listed as behaviour. Nothing, unless the measure or --only-real asks. #}
{% macro link_condition() -%}
    {%- set beyond_chance = '(%s or (%s and %s))' % (is_telling(), has_too_few_baskets(), is_above_expected()) -%}
    {%- set measures = var('nprec_chance_measures') -%}
    {%- if var('nprec_only_real') -%}
        ({{ is_real() }})
    {%- elif var('nprec_in_macro') -%}
        (measure not in ('{{ measures | join("', '") }}') or {{ beyond_chance }})
    {%- elif list_measure() in measures or var('nprec_beyond_chance') -%}
        {{ beyond_chance }}
    {%- endif -%}
{%- endmacro %}


{# With a fallback, the pairs above their expected count that fail that condition come next, as weak. #}
{% macro has_weak_tier() -%}
    {{ 'yes' if var('nprec_fallback') and link_condition() else '' }}
{%- endmacro %}


{% macro is_weak() -%}
    case when {{ link_condition() }} then 0 else 1 end
{%- endmacro %}
