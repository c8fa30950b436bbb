{# The statements that set up the private database, and manage what is in it. #}

{% macro set_limits(spill_folder, threads, memory_limit) %}
set temp_directory = {{ literal(spill_folder) }};
{% if threads %}
-- Threads past the cores gain nothing, and a mistyped million would bring the machine down.
set threads = least({{ threads }}, current_setting('threads'));
{% endif %}
{% if memory_limit %}
set memory_limit = {{ literal(memory_limit) }};
{% endif %}
select current_setting('threads')
{% endmacro %}


{% macro define_view(name, select) %}
create or replace view {{ name }} as
{{ select }}
{% endmacro %}


{% macro drop_view(name) %}
drop view if exists {{ name }}
{% endmacro %}


{# The counting statements are written in the join order that keeps their rows sorted.
   Only names that this DuckDB knows are set, since any other is an error. #}
{% macro join_as_written(is_on) %}
set variable nprec_optimizers = (
    select coalesce(string_agg(name, ','), '') from duckdb_optimizers()
    where {{ is_on }} and name in ('join_order', 'build_side_probe_side')
);
set global disabled_optimizers = getvariable('nprec_optimizers')
{% endmacro %}


{% macro allow_arrays(n_groups) %}
-- Lets a group by on a range of so many numbers use an array in place of a hash table.
set global perfect_ht_threshold = {{ (n_groups + 1).bit_length() }}
{% endmacro %}
