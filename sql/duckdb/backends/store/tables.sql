{# The stored tables, as a build selects them. #}

{# Ids and other columns as text, and typed copies beside them. `texts` gives the loaded name of each. #}
{% macro rows(loaded, texts, typed) -%}
    select
        {% for name, alias in texts.items() %}
        cast({{ quoted(alias) if alias else 'null' }} as varchar) as {{ quoted(name) }},
        {% endfor %}
        {% for name in typed %}
        {{ name }},
        {% endfor %}
    from {{ loaded }}
{%- endmacro %}


{% macro side(table, columns) -%}
    select {% for column in columns %}{{ quoted(column.name) }}, {% endfor %} from {{ table }}
{%- endmacro %}


{% macro titles(catalogue) -%}
    select * replace (cast(item as varchar) as item) from ({{ catalogue }})
{%- endmacro %}


{# One row per item: its number and its totals. #}
{% macro item_sums(totals, numbers) -%}
    select numbers.x, totals.* exclude (segment) replace (cast(totals.item as varchar) as item), numbers.meetings
    from {{ totals }} as totals
    inner join {{ numbers }} as numbers on totals.item = numbers.item
    order by numbers.x
{%- endmacro %}
