{# Small selects that find out what a table holds, before a question is asked of it. #}

{% macro no_rows(table) -%}
    select * from {{ table }} where 1 = 0
{%- endmacro %}


{% macro any_value_of(table, column) -%}
    select {{ quoted(column) }} from {{ table }} where {{ quoted(column) }} is not null limit 1
{%- endmacro %}


{# Nothing on the engines whose ids are all text or integers, or that cannot say. #}
{% macro type_of(table, column) -%}
    {%- set name = quoted(column) -%}
    {%- if dialect() == 'postgres' -%}
        select format_type(atttypid, atttypmod) as type_name from pg_attribute
        where attrelid = to_regclass({{ literal(table) }}) and attname = {{ literal(column) }}
    {%- elif dialect() in ['duckdb', 'spark', 'trino'] -%}
        select typeof({{ name }}) as type_name from {{ table }} limit 1
    {%- elif dialect() == 'clickhouse' -%}
        select toTypeName(toNullable({{ name }})) as type_name from {{ table }} limit 1
    {%- endif -%}
{%- endmacro %}


{# For each column of numbers: its lowest, its highest, and how many of them are not whole. #}
{% macro ranges_of(table, columns) -%}
    select
        {% for column in columns %}
        {% set name = quoted(column) %}
        min({{ name }}) as lowest_{{ loop.index }},
        max({{ name }}) as highest_{{ loop.index }},
        count(case when {{ name }} <> floor({{ name }}) then 1 end) as fractions_{{ loop.index }}{{ '' if loop.last else ',' }}
        {% endfor %}
    from {{ table }} as ids
{%- endmacro %}


{% macro first_values(table, columns, limit) -%}
    select {% for column in columns %}{{ quoted(column) }} as column_{{ loop.index }}{{ '' if loop.last else ', ' }}{% endfor %}

    from {{ table }} limit {{ limit }}
{%- endmacro %}


{% macro filled_ids(table, column) -%}
    select count({{ clean_id(quoted(column)) }}) as n_filled, count(*) as n_rows from {{ table }}
{%- endmacro %}


{# For each column, how many of the ids it holds. pandas writes an id as 7.0 if any is missing. #}
{% macro ids_held(table, columns, ids) -%}
    {%- set spellings %}{% for id in ids %}{{ literals([id, id ~ '.0'] if id.isdigit() else [id]) }}{{ '' if loop.last else ', ' }}{% endfor %}{% endset -%}
    select
        {% for column in columns %}
        count(distinct case when id_{{ loop.index }} in ({{ spellings }}) then id_{{ loop.index }} end) as n_{{ loop.index }}{{ '' if loop.last else ',' }}
        {% endfor %}
    from (
        select {% for column in columns %}{{ clean_text(quoted(column)) }} as id_{{ loop.index }}{{ '' if loop.last else ', ' }}{% endfor %}

        from {{ table }}
    ) as candidates
{%- endmacro %}


{# For each column, 1 if it is ever filled, and only in rows in which `marker` is too. #}
{% macro filled_only_with(table, marker, columns) -%}
    select
        {% for column in columns %}
        min(case
            when {{ clean_text(quoted(column)) }} is null then null
            when {{ clean_text(quoted(marker)) }} is null then 0
            else 1
        end) as n_{{ loop.index }}{{ '' if loop.last else ',' }}
        {% endfor %}
    from {{ table }}
{%- endmacro %}


{% macro first_rows(select, limit) -%}
{{ select }}
limit {{ limit }}
{%- endmacro %}


{# A value that is not blank, but which a reading of it makes null. #}
{% macro unreadable_value(table, column, reading) -%}
    select {{ column }} from {{ table }}
    where {{ reading }} is null and lower(trim({{ as_text(column) }})) not in ({{ missing_words() }})
    limit 1
{%- endmacro %}


{% macro missing_words() -%}
    {{ literals(var('nprec_missing_words')) }}
{%- endmacro %}


{# `side` is items, users or tags. #}
{% macro any_shared_id(role, side) -%}
    {%- set id = folded(read_id(column_of('source_rows', var('nprec_' ~ role)), role), role) -%}
    select {{ id }} as id from {{ var('nprec_source') }} as source_rows
    where {{ id }} in (
        select {{ folded(read_id(column_of('attributes', var('nprec_' ~ side ~ '_key')), role), role) }}
        from {{ var('nprec_' ~ side) }} as attributes
    )
    limit 1
{%- endmacro %}


{% macro any_user_of_two_values(column) -%}
    select user_key
    from (
        select
            {{ read_id(column_of('people', var('nprec_users_key')), 'user') }} as user_key,
            {{ clean_text(column_of('people', column)) }} as attribute
        from {{ var('nprec_users') }} as people
    ) as attributes
    where user_key is not null
    group by user_key
    having min(attribute) <> max(attribute)
    order by user_key
    limit 1
{%- endmacro %}
