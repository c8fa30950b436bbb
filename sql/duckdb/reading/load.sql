{% from 'duckdb/reading/readings.sql' import first_guess, raw_value, read_or_fail with context %}
-- The columns that a question needs, typed, from the rows that --where keeps.
select
    {% if flag %}
    coalesce((
        {{ flag }}
    ), false) as nprec_available,
    {% endif %}
    {% for field in fields %}
    {% set value = 'nprec_value_' ~ loop.index0 %}
    {{ read_or_fail(field, loop.index0, value, value ~ '_guess' if field.column.is_text else none) }} as {{ quoted(field.alias) }},
    {% endfor %}
from (
    select
        {% for field in fields %}
        {{ raw_value(field.column) }} as nprec_value_{{ loop.index0 }},
        {% if field.column.is_text %}
        {{ first_guess(field.reading, raw_value(field.column)) }} as nprec_value_{{ loop.index0 }}_guess,
        {% endif %}
        {% endfor %}
        {% for field in operands %}
        {% set typed = read_or_fail(field, fields | length + loop.index0, raw_value(field.column)) if field.reading else raw_value(field.column) %}
        {% if field.reading and field.family == 'time' %}
        make_timestamp(cast({{ typed }} * 1e6 as bigint)) as {{ quoted(field.alias) }},
        {% else %}
        {{ typed }} as {{ quoted(field.alias) }},
        {% endif %}
        {% endfor %}
    from {{ table }} as raw
)
{% if where %}
where (
    {{ where }}
)
{% endif %}
