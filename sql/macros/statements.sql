{# The statements around a select, for when it is run without dbt. #}

{% macro create_table(name, select) -%}
create table {{ name }}{{ ' engine = MergeTree order by tuple()' if dialect() == 'clickhouse' else '' }} as
{{ select }}
{%- endmacro %}


{% macro drop_table(name) -%}
    drop table if exists {{ name }}
{%- endmacro %}


{# Most engines keep the table in its schema, and refuse to be told it again. #}
{% macro rename_table(name, new_name, new_bare_name) -%}
    {%- if dialect() == 'clickhouse' -%}
        rename table {{ name }} to {{ new_name }}
    {%- elif dialect() in ['mysql', 'spark', 'trino', 'snowflake'] -%}
        alter table {{ name }} rename to {{ new_name }}
    {%- else -%}
        alter table {{ name }} rename to {{ new_bare_name }}
    {%- endif -%}
{%- endmacro %}


{# Without statistics for a new table, these engines may join it in nested loops. #}
{% macro analyze_table(name) -%}
    {{ 'analyze ' ~ name if dialect() in ['postgres', 'sqlite'] else '' }}
{%- endmacro %}


{% macro no_rows(table) -%}
    select * from {{ table }} where 1 = 0
{%- endmacro %}


{% macro any_value_of(table, column) -%}
    select {{ quoted(column) }} from {{ table }} where {{ quoted(column) }} is not null limit 1
{%- endmacro %}


{% macro range_of(table, column) -%}
    select min({{ quoted(column) }}) as lowest, max({{ quoted(column) }}) as highest from {{ table }}
{%- endmacro %}


{# A value that is not blank, but which a reading of it makes null. #}
{% macro unreadable_value(table, column, reading) -%}
    select {{ column }} from {{ table }}
    where {{ reading }} is null and lower(trim({{ as_text(column) }})) not in ({{ missing_words() }})
    limit 1
{%- endmacro %}


{% macro missing_words() -%}
    '', 'na', 'n/a', '#n/a', '<na>', 'nan', 'nat', 'null', 'none', {{ literal('\\n') }}, '-', '?'
{%- endmacro %}


{# Those of `ids` that are in a column of a table. #}
{% macro ids_found(table, item, ids) -%}
    select distinct {{ as_text(item) }} as id from {{ table }} as attributes where {{ is_one_of(item, ids) }}
{%- endmacro %}
