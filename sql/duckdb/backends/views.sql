{# The views that `query` and a stored database offer, but for those that are a verb's own result. #}

{% macro interactions() %}
select
    cast(basket as varchar) as basket,
    {{ shown_id('item') }} as item,
    {% if var('nprec_user') %}
    cast(user_id as varchar) as user_id,
    {% endif %}
    {% if var('nprec_rating') %}
    rating,
    {% endif %}
    {% if var('nprec_time') %}
    make_timestamp(cast(event_time * 1e6 as bigint)) as event_time,
    {% endif %}
    {% for name in var('nprec_other_columns') %}
    other_{{ loop.index }} as {{ quoted(name) }},
    {% endfor %}
from {{ ref('nprec_events') }}
{% endmacro %}


{% macro catalogue() %}
select {{ shown_id('items.item') }} as item,{{ shown_label('label') }}
from {{ ref('nprec_items') }} as items
{{- label_join('label', 'items.item') }}
{% endmacro %}


{% macro given_catalogue(table, key) %}
select {{ quoted(key) }} as item, * exclude ({{ quoted(key) }}) from {{ table }}
{% endmacro %}


{% macro item_counts() %}
select
    {{ shown_id('items.item') }} as item,{{ shown_label('label') }}
    cast(items.n_x as bigint) as n_x,
    cast(items.n_baskets as bigint) as n_baskets
from {{ ref('nprec_items') }} as items
{{- label_join('label', 'items.item') }}
{% endmacro %}


{% macro item_ratings() %}
select
    {{ shown_id('items.item') }} as item,{{ shown_label('label') }}
    cast(items.n_x as bigint) as "count",
    {% if var('nprec_rating') %}
    cast(items.n_ratings as bigint) as n_ratings,
    items.mean,
    items.damped_mean
    {% else %}
    cast(0 as bigint) as n_ratings,
    cast(null as double) as mean,
    cast(null as double) as damped_mean
    {% endif %}
from {{ item_figures() }} as items
{{- label_join('label', 'items.item') }}
{% endmacro %}


{% macro pair_counts() %}
select {{ shown_id('item_x') }} as item_x, {{ shown_id('item_y') }} as item_y, n_xy
from {{ counted_pairs() }}
{% endmacro %}


{% macro one_row() %}
select 1
{% endmacro %}


{# Hides a view behind one that reads `marker`, and whose item_x is an id that nobody would ask for. If a
   query names the items that it wants, the optimizer finds this empty, and leaves it out of the plan. #}
{% macro for_no_item(view, marker) %}
create temp view {{ view }} as
select pairs.* replace (cast_to_type('-987654321', item_x) as item_x)
from memory.main.{{ view }} as pairs
cross join {{ marker }}
{% endmacro %}


{% macro plan_of(statement) %}
explain (format json)
{{ statement }}
{% endmacro %}
