{# Every formula, once, over the columns of nprec_pair_evidence, which are doubles. Each divides a single
   time, so that scores which are equal on paper are equal as doubles too. #}

{% macro measure(name, guarded=true, may_weigh=true) -%}
    {%- set d, is_weighed = damping(name), may_weigh and is_weighted() -%}
    {%- if name == 'count' -%}
        n_xy
    {%- elif name == 'support' -%}
        n_xy / n_baskets
    {%- elif name == 'confidence' -%}
        n_xy / n_x
    {%- elif name == 'jaccard' -%}
        n_xy / (n_x + n_y - n_xy)
    {%- elif name == 'cosine' -%}
        sqrt((n_xy * n_xy) / (n_x * n_y))
    {%- elif name == 'lift' -%}
        (n_xy * n_baskets) / (n_x * n_y)
    {%- elif name == 'association' -%}
        (n_xy * n_not_x) / nullif(n_x * n_not_x_y, 0)
    {%- elif name == 'association_simple' -%}
        n_xy / nullif(n_not_x_y, 0)
    {%- elif name == 'damped_association' -%}
        ((n_xy + {{ d }}) * n_not_x) / nullif(n_x * n_not_x_y + {{ d }} * n_not_x, 0)
    {%- elif name == 'damped_cosine' -%}
        n_xy / (sqrt(n_x * n_y) + {{ d }})
    {%- elif name == 'leverage' -%}
        ({{ cross_difference() }}) / (n_baskets * n_baskets)
    {%- elif name == 'conviction' -%}
        (n_not_y * n_x) / nullif(n_baskets * n_x_only, 0)
    {%- elif name == 'kulczynski' -%}
        n_xy * (n_x + n_y) / (2 * n_x * n_y)
    {%- elif name == 'zhang' -%}
        ({{ cross_difference() }}) / nullif({{ larger('n_xy * n_not_x', 'n_x * n_not_x_y', guarded) }}, 0)
    {%- elif name == 'npmi' -%}
        {{ if_met('ln(%s) / nullif(ln(n_baskets / n_xy), 0)' % measure('lift'), guarded) }}
    {%- elif name == 'llr' -%}
        sign({{ cross_difference() }}) * {{ g_squared({
            'n_xy': 'n_xy * n_baskets / (n_x * n_y)',
            'n_neither': 'n_neither * n_baskets / (n_not_x * n_not_y)',
            'n_x_only': 'n_x_only * n_baskets / (n_x * n_not_y)',
            'n_not_x_y': 'n_not_x_y * n_baskets / (n_not_x * n_y)',
        }, guarded) }}
    {%- elif name == 'affinity' -%}
        evidence * {{ 'w_xy' if is_weighed else 'n_xy' }} / nullif(n_xy + {{ d }}, 0)
    {%- elif name == 'excess' -%}
        ({{ beyond_expected(is_weighed) }}) * n_xy / nullif(n_xy + {{ d }}, 0)
    {%- else -%}
        {{ exceptions.raise_compiler_error('Unknown measure: ' ~ name) }}
    {%- endif -%}
{%- endmacro %}


{# Engines disagree on greatest(). #}
{% macro larger(one, other, guarded) -%}
    {{ 'case when %s > %s then %s else %s end' % (one, other, one, other) if guarded else 'max(%s, %s)' % (one, other) }}
{%- endmacro %}


{% macro if_met(formula, guarded) -%}
    {{ 'case when n_xy > 0 then %s end' % formula if guarded else formula }}
{%- endmacro %}


{# The rest of the 2×2 table, from n_xy, n_x, n_y and n_baskets. #}
{% macro other_cells() -%}
    n_baskets - n_x as n_not_x,
    n_baskets - n_y as n_not_y,
    n_x - n_xy as n_x_only,
    n_y - n_xy as n_not_x_y,
    n_baskets - n_x - n_y + n_xy as n_neither
{%- endmacro %}


{# How common y is in the baskets without x. #}
{% macro confidence_without_x(pair) -%}
    ({{ pair }}.n_y - {{ pair }}.n_xy) / nullif({{ pair }}.n_baskets - {{ pair }}.n_x, 0)
{%- endmacro %}


{# Weighed by size, a basket gives an item the same weight however large it is, so popularity alone is expected. #}
{% macro beyond_expected(is_weighed) -%}
    {{ 'w_xy' if is_weighed else 'n_xy' }} - {{ 'meeting_rate * (n_x * n_y)' if is_weighed and var('nprec_weight') else 'expected' }}
{%- endmacro %}


{# Positive exactly when lift is above 1. #}
{% macro cross_difference() -%}
    n_xy * n_baskets - n_x * n_y
{%- endmacro %}


{# `ratios` gives each cell its count over the count expected of it. The two cells of each diagonal
   are added first, so that swapping x and y gives the same bits. #}
{% macro g_squared(ratios, guarded) -%}
    2 * ((
        {{ g_squared_term('n_xy', ratios, guarded) }}
        + {{ g_squared_term('n_neither', ratios, guarded) }}
    ) + (
        {{ g_squared_term('n_x_only', ratios, guarded) }}
        + {{ g_squared_term('n_not_x_y', ratios, guarded) }}
    ))
{%- endmacro %}


{% macro g_squared_term(cell, ratios, guarded) -%}
    {%- set term = cell ~ ' * ln(' ~ ratios[cell] ~ ')' -%}
    {{ 'case when ' ~ cell ~ ' > 0 then ' ~ term ~ ' else 0 end' if guarded else term }}
{%- endmacro %}


{# A formula as explain prints it: without the guards against zero. #}
{% macro on_paper(name) -%}
    {%- set formula = expected() if name == 'expected' else evidence(false) if name == 'evidence' else measure(name, false) -%}
    {{ formula | replace('coalesce(', '(') | replace('nullif(', '(') | replace(', 0)', ')') }}
{%- endmacro %}


{% macro damped_mean(total, weight, prior) -%}
    ({{ total }} + {{ top_damping() }} * {{ prior }}) / nullif({{ weight }} + {{ top_damping() }}, 0)
{%- endmacro %}


{# The lower end of the 95% Wilson interval for the share of n votes that are up. #}
{% macro wilson(up, n) -%}
    {%- set z = as_double(1.959963984540054) -%}
    case when {{ n }} > 0 and {{ up }} between 0 and {{ n }}
        then ({{ up }} + {{ z }} * {{ z }} / 2 - {{ z }} * sqrt({{ up }} * ({{ n }} - {{ up }}) / {{ n }} + {{ z }} * {{ z }} / 4))
            / ({{ n }} + {{ z }} * {{ z }})
    end
{%- endmacro %}


{% macro trend(recent, before) -%}
    ({{ as_double(recent) }} + {{ top_damping() }}) / nullif({{ as_double(before) }} + {{ top_damping() }}, 0)
{%- endmacro %}


{# The weight of an event that is so many half-lives old. Past 64 of them it is nothing, and
   PostgreSQL would raise an error on underflow. #}
{% macro decay(half_lives) -%}
    case when {{ half_lives }} between 0 and 64 then power({{ as_double(0.5) }}, {{ half_lives }}) else 0 end
{%- endmacro %}
