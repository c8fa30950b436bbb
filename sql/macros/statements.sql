{# The statements around a select: those that make, fill and drop tables. #}

{% macro table_name(parts) -%}
    {%- for part in parts -%}
        {{ quoted(part) }}{{ '' if loop.last else '.' }}
    {%- endfor -%}
{%- endmacro %}


{% macro default__create_table(name, select, kind) -%}
create {{ kind }} {{ name }}{{ ' engine = MergeTree order by tuple()' if dialect() == 'clickhouse' else '' }} as
{{ select }}
{%- endmacro %}


{# Not drop_table, which would hide dbt's own. #}
{% macro discard_table(name) -%}
    drop table if exists {{ name }}
{%- endmacro %}


{# Without statistics for a new table, these engines may join it in nested loops. #}
{% macro default__analyze_table(name) -%}
    {{ 'analyze ' ~ name if dialect() in ['postgres', 'sqlite'] else '' }}
{%- endmacro %}


{# A temporary table is hidden from other sessions, and goes with its own however that ends.
   MySQL has them too, but cannot read one twice in a statement. #}
{% macro default__has_temporary_tables() -%}
    {{ 'yes' if dialect() in ['duckdb', 'postgres', 'redshift', 'sqlite', 'clickhouse', 'snowflake'] else '' }}
{%- endmacro %}


{# MySQL shows a timestamp in the session's zone, and an expression cannot tell it from a datetime. #}
{% macro enter_utc() -%}
    {{ "set @nprec_zone = @@session.time_zone, time_zone = '+00:00'" if dialect() == 'mysql' else '' }}
{%- endmacro %}


{% macro leave_utc() -%}
    {{ 'set time_zone = @nprec_zone' if dialect() == 'mysql' else '' }}
{%- endmacro %}


{# Scripts that write one table, and so may have the same names for their steps, wait for one another. #}
{% macro take_turn(name) -%}
    {{ 'do get_lock(' ~ literal(('nprec ' ~ name)[:64]) ~ ', -1)' if dialect() == 'mysql' else '' }}
{%- endmacro %}


{% macro end_turn(name) -%}
    {{ 'do release_lock(' ~ literal(('nprec ' ~ name)[:64]) ~ ')' if dialect() == 'mysql' else '' }}
{%- endmacro %}


{# On DuckDB. Outside a transaction, each statement is one of its own, and so has another id. #}
{% macro transaction_id() -%}
    select txid_current()
{%- endmacro %}
