{# Opening, reading and writing the file. It is attached as `store`, and its successor as `draft`. #}
{% from 'duckdb/backends/store/pairs.sql' import apply_changes with context %}

{% macro attach(path, name, read_only) -%}
    attach {{ literal(path) }} as {{ name }} (type duckdb{{ ', read_only' if read_only }})
{%- endmacro %}


{% macro detach(name) -%}
    use memory;
    detach database if exists {{ name }}
{%- endmacro %}


{# Moves what is committed from the log into the file itself. #}
{% macro checkpoint(name) -%}
    checkpoint {{ name }}
{%- endmacro %}


{% macro about() -%}
    select format, about from store.nprec_about
{%- endmacro %}


{% macro tally(counts) -%}
    (select {% for name, count in counts.items() %}{{ count }} as {{ name }}, {% endfor %})
{%- endmacro %}


{# All or nothing. The file comes first in the path, so its views name no other database. #}
{% macro save(name, changes, about, views) -%}
    set search_path = '{{ name }}.main,memory.main';
    begin;
    {% for column in changes.new_columns %}
    alter table nprec_source_rows add column {{ quoted(column) }} varchar;
    {% endfor %}
    {% if changes.removed %}
    delete from nprec_source_rows where rowid in (select nprec_row from {{ changes.removed }});
    {% endif %}
    {% if changes.added %}
    insert into nprec_source_rows by name {{ changes.added }};
    {% endif %}
    {% if changes.pairs %}
    {{ apply_changes(changes.pairs) }};
    {% endif %}
    {% for table, select in changes.replaced.items() %}
    create or replace table {{ table }} as {{ select }};
    {% endfor %}
    create or replace table nprec_about as
    select
        {{ about.format }} as format,
        0 as segment,
        cast({{ about.n_baskets }} as bigint) as n_baskets,
        {{ literal(about.to_json()) }} as about;
    -- Until the file is next written whole, an item keeps its number when no basket holds it.
    create or replace view nprec_items_in_baskets as select 0 as segment, * from nprec_item_sums where n_x > 0;
    {% for view, (description, select) in views.items() %}
    create or replace view {{ view }} as {{ select }};
    comment on view {{ view }} is {{ literal(description) }};
    {% endfor %}
    commit
{%- endmacro %}
