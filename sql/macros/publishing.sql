{# Puts a result in the place of a table's rows. The table stays, and so do its policies, grants,
   indexes and views. --into, exported scripts and dbt all use these macros.

   `job` names the tables, each as a list of the parts of its name:
     table     the one to publish to
     draft     holds the new rows
     approval  exists only once the draft has passed its checks. Whatever removes rows reads it,
               so a client that goes on after an error cannot lose them
     twin      ClickHouse's copy of the table
   `job.inputs` are the tables that the result was made from, as SQL, and `job.kind` is the kind
   of table that a step is. A macro with several statements hands each one to `add`. #}

{% macro create_if_missing(job) -%}
    {%- set table, draft = table_name(job.table), table_name(job.draft) -%}
    {%- if dialect() == 'redshift' -%}
        create table if not exists {{ table }} (like {{ draft }})
    {%- else -%}
        {{ create_table('if not exists ' ~ table, no_rows(draft)) }}
    {%- endif -%}
{%- endmacro %}


{% macro empty_result_message(job) -%}
    The result is empty, so {{ job.table | join('.') }} keeps its rows.
{%- endmacro %}


{% macro other_columns_message(job) -%}
    {{ job.table | join('.') }} has other columns than the result, so it keeps its rows. Alter it to match, or drop it.
{%- endmacro %}


{% macro input_message(job) -%}
    {{ job.table | join('.') }} holds rows of an input, which would be lost. Choose another table.
{%- endmacro %}


{# One row: whether the draft would empty the table, and whether it does not fit it. #}
{% macro draft_checks(job) -%}
select
    case when new_rows.n = 0 and old_rows.n > 0 then 1 else 0 end as would_empty,
    case when {{ columns_differ(job) }} then 1 else 0 end as has_other_columns
from (select count(*) as n from {{ table_name(job.draft) }}) as new_rows
cross join (select count(*) as n from {{ table_name(job.table) }}) as old_rows
{%- endmacro %}


{# Rows are inserted by position. Text must not go into integers, where 007 would become 7. #}
{% macro columns_differ(job) -%}
    {%- if not catalogued_columns(job.table) -%}
        1 = 0
    {%- else -%}
        (
        select count(*) from (
            select place
            from (
                select place, title, case when kind like '%int%' then 1 else 0 end as clashes
                from ({{ catalogued_columns(job.table) }}) as old_columns
                union all
                select place, title, case when kind like '%char%' or kind like '%text' or kind like '%string%' then 1 else 0 end as clashes
                from ({{ catalogued_columns(job.draft) }}) as new_columns
            ) as all_columns
            group by place, title
            having count(*) = 1 or min(clashes) = 1
        ) as misfits
    ) > 0
    {%- endif -%}
{%- endmacro %}


{# A row for each column of a table; nothing where a script cannot look them up. #}
{% macro catalogued_columns(parts) -%}
    {%- set name, schema = literal(parts[-1]), literal(parts[-2]) if parts | length > 1 else none -%}
    {%- set sources = {
        'duckdb': ['row_number() over ()', 'column_name', 'column_type', '(describe ' ~ table_name(parts) ~ ')'],
        'sqlite': ['cid', 'name', "coalesce(nullif(type, ''), 'text')",
            'pragma_table_info(' ~ [name, schema] | select | join(', ') ~ ')'],
        'mysql': ['ordinal_position', 'column_name', 'data_type',
            'information_schema.columns where table_name = ' ~ name ~ ' and table_schema = ' ~ (schema or 'database()')],
        'clickhouse': ['position', 'name', 'type', '(select * from system.columns where table = ' ~ name
            ~ ' and database in (' ~ (schema or "'', currentDatabase()") ~ '))'],
        'trino': ['ordinal_position', 'column_name', 'data_type', table_name(parts[:-2] + ['information_schema', 'columns'])
            ~ ' where table_name = ' ~ name | lower ~ ' and table_schema = ' ~ (schema or 'current_schema') | lower]
    } -%}
    {%- if dialect() in sources -%}
        {%- set place, column, type, source = sources[dialect()] -%}
        select {{ place }} as place, lower({{ column }}) as title, lower({{ type }}) as kind from {{ source }}
    {%- endif -%}
{%- endmacro %}


{% macro approve_draft(job) -%}
{%- set table, draft = table_name(job.table), table_name(job.draft) -%}
{%- set select -%}
select {{ failure('problem') }} as failure
from (
    select case
        when would_empty = 1 then {{ literal(empty_result_message(job)) }}
        when has_other_columns = 1 then {{ literal(other_columns_message(job)) }}
    end as problem
    from (
{{ draft_checks(job) }}
    ) as checks
) as problems
{%- if not catalogued_columns(job.table) %}{{ '' }}
-- The engine refuses this union unless the result and the table have the same columns.
cross join (
    select count(*) as n
    from (
        {{ no_rows(draft) }}
        {% if dialect() == 'bigquery' %}
        union all by name {{ no_rows(table) }}
        {% else %}
        union all {{ no_rows(table) }}
        union all {{ no_rows(table ~ ' natural join ' ~ draft) }}
        {% endif %}
    ) as both_tables
) as fitting
{%- endif -%}
{%- endset -%}
{{ create_table(table_name(job.approval), select, job.kind) }}
{%- endmacro %}


{# A transaction or, if it is nested in the caller's own, a savepoint. #}
{% macro begin_work(is_nested=false) -%}
    {{ 'savepoint nprec' if is_nested else 'begin' }}
{%- endmacro %}


{% macro undo_work(is_nested=false) -%}
    {{ 'rollback to savepoint nprec' if is_nested else 'rollback' }}
{%- endmacro %}


{% macro end_work(is_nested=false) -%}
    {{ 'release nprec' if is_nested else 'commit' }}
{%- endmacro %}


{# Where there are two statements, they need a transaction. #}
{% macro needs_transaction() -%}
    {{ 'yes' if dialect() in ['duckdb', 'sqlite', 'mysql', 'redshift'] else '' }}
{%- endmacro %}


{% macro replace_rows(job, add) -%}
    {%- set table, draft = table_name(job.table), table_name(job.draft) -%}
    {%- set approved = '(select count(*) from ' ~ table_name(job.approval) ~ ' where failure is null) = 1' -%}
    {%- set new_rows = 'select * from ' ~ draft ~ ' where ' ~ approved -%}
    {%- if needs_transaction() -%}
        {%- if dialect() == 'redshift' -%}
            {%- do add('lock ' ~ table) -%}
        {%- endif -%}
        {%- do add('delete from ' ~ table ~ ' where ' ~ approved) -%}
        {%- do add('insert into ' ~ table ~ ' ' ~ new_rows) -%}
    {%- elif dialect() == 'snowflake' -%}
        {%- do add('insert overwrite into ' ~ table ~ ' ' ~ new_rows) -%}
    {%- elif dialect() == 'bigquery' -%}
        {#- create or replace would remove the row access policies. -#}
        {%- do add('merge into ' ~ table ~ ' using (' ~ new_rows ~ ') as new_rows on false\n'
            ~ 'when not matched by source then delete\nwhen not matched then insert row') -%}
    {%- elif target.type == 'spark' -%}
        {%- do add('insert overwrite table ' ~ table ~ ' by name ' ~ new_rows) -%}
    {%- elif dialect() == 'clickhouse' -%}
        {%- set twin = table_name(job.twin) -%}
        {%- do add(discard_table(twin)) -%}
        {%- do add('create table ' ~ twin ~ ' as ' ~ table) -%}
        {%- do add('insert into ' ~ twin ~ ' ' ~ new_rows) -%}
        {%- do add('-- If the new rows did not arrive, the old ones take their own place.\n'
            ~ 'insert into ' ~ twin ~ ' select * from ' ~ table ~ ' where (select count(*) from ' ~ twin ~ ') = 0') -%}
        {%- do add('alter table ' ~ table ~ ' replace partition tuple() from ' ~ twin) -%}
    {%- else -%}
        {#- On Databricks and Trino this is one commit to the same table. -#}
        {%- do add(create_table(table, new_rows, 'or replace table')) -%}
    {%- endif -%}
{%- endmacro %}


{# Publishes from a script, which has no Python to check the draft or to undo a failure. #}
{% macro publish_in_script(job, add) -%}
    {%- do add(create_if_missing(job)) -%}
    {%- do add(approve_draft(job)) -%}
    {%- do add(begin_work()) if needs_transaction() -%}
    {%- do replace_rows(job, add) -%}
    {%- do commit_if_whole(job, add) if needs_transaction() -%}
{%- endmacro %}


{# Ends a script's transaction. These engines would commit a delete whose insert had failed. #}
{% macro commit_if_whole(job, add) -%}
    {%- set old, new = 'select count(*) from ' ~ table_name(job.table), 'select count(*) from ' ~ table_name(job.draft) -%}
    {%- set is_whole = '(' ~ old ~ ') = (' ~ new ~ ')' -%}
    {%- if dialect() == 'duckdb' -%}
        {%- do add("select error('The new rows did not all arrive.') as failure where not " ~ is_whole) -%}
        {%- do add('commit') -%}
    {%- elif dialect() == 'sqlite' -%}
        {%- do add('-- Unless every new row arrived, this repeats a rowid, and so rolls back.\n'
            ~ 'insert or rollback into ' ~ table_name(job.approval) ~ ' (rowid) select 1 where not ' ~ is_whole) -%}
        {%- do add('commit') -%}
    {%- elif dialect() == 'mysql' -%}
        {%- do add("set @nprec_ending = 'do 0'") -%}
        {%- do add("select 'commit' into @nprec_ending from dual where " ~ is_whole) -%}
        {%- do add('prepare nprec_ending from @nprec_ending') -%}
        {%- do add('execute nprec_ending') -%}
        {%- do add('rollback') -%}
    {%- else -%}
        {%- do add('commit') -%}
    {%- endif -%}
{%- endmacro %}


{# These engines have no grants to lose, so a table with other columns can be made again. #}
{% macro may_rebuild() -%}
    {{ 'yes' if dialect() in ['duckdb', 'sqlite'] else '' }}
{%- endmacro %}


{# In a transaction. An input that is a view of the table fails to be read, which undoes the drop. #}
{% macro rebuild_table(job, add) -%}
    {%- do add(discard_table(table_name(job.table))) -%}
    {%- for input in job.inputs -%}
        {%- do add(no_rows(input)) -%}
    {%- endfor -%}
    {%- do add(create_table(table_name(job.table), 'select * from ' ~ table_name(job.draft))) -%}
{%- endmacro %}
