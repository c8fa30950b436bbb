{% set names = types | list %}
{% set control = "'[\\x00-\\x1f\\x7f-\\x9f\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]'" %}
{% macro cell(name, type) %}
    {%- set value = quoted(name) -%}
    {%- if type == 'VARCHAR' and for_terminal -%}
        {%- set value = 'regexp_replace(' ~ value ~ ', ' ~ control ~ ", ' ', 'g')" -%}
    {%- endif -%}
    {%- if format in ['csv', 'tsv'] and type == 'VARCHAR' and name not in ids -%}
        {#- A spreadsheet would run such a title as a formula. Ids stay exact. -#}
        if(regexp_matches({{ value }}, '^\s*[-=+@]') and try_cast({{ value }} as double) is null, '''' || {{ value }}, {{ value }})
    {%- elif format in ['json', 'jsonl'] and type in ['DOUBLE', 'FLOAT'] -%}
        if(isfinite({{ value }}), {{ value }}, null)
    {%- else -%}
        {{ value }}
    {%- endif -%}
{% endmacro %}
{% macro markdown(text) -%}
    coalesce(regexp_replace(
        regexp_replace(cast({{ text }} as varchar), {{ control }}, ' ', 'g'), '[\\|<>\[\]`*&]|\b_|_\b', '\\\0', 'g'
    ), '')
{%- endmacro %}
{% set rows %}
select
    {% for name, type in types.items() %}
    {{ cell(name, type) }} as {{ quoted(name) }},
    {% endfor %}
from nprec_result as result ({% for name in names %}{{ quoted(name) }}{{ ', ' if not loop.last }}{% endfor %})
{% endset %}
copy (
{% if as_lists %}
    {% set keys = names[:names.index('item_y')] %}
    -- One row per list, in the order of the result.
    select
        {% for name in keys %}
        {{ quoted(name) }},
        {% endfor %}
        list({
            {% for name in names if name not in keys %}
            {{ literal(name) }}: {{ quoted(name) }},
            {% endfor %}
        } order by nprec_position) as related
    from (select *, row_number() over () as nprec_position from ({{ rows }}))
    group by all
    order by min(nprec_position)
{% elif format == 'markdown' %}
    select '| ' || concat_ws(' | '{% for name in headers %}, {{ markdown(literal(name)) }}{% endfor %}) || ' |'
    union all
    select '|{% for name, type in types.items() %}{{ '---' if type == 'VARCHAR' else '--:' }}|{% endfor %}'
    union all
    select '| ' || concat_ws(
        ' | '
        {% for name, type in types.items() %}
        , {{ markdown("printf('%.6g', " ~ quoted(name) ~ ')' if type == 'DOUBLE' else quoted(name)) }}
        {% endfor %}
    ) || ' |'
    from ({{ rows }})
{% else %}
    {{ rows }}
{% endif %}
) to {{ literal(path) }} (
    {% if format == 'parquet' %}
    format parquet
    {% elif format == 'markdown' %}
    format csv, header false, quote '', escape '', delimiter E'\x1f'
    {% elif format in ['json', 'jsonl'] %}
    format json, array {{ 'true' if format == 'json' else 'false' }}
    {% else %}
    format csv, delimiter {{ "E'\\t'" if format == 'tsv' else "','" }}
    {% if header_line %}
    -- DuckDB would rename columns that differ only in case.
    , header false, prefix {{ literal(header_line ~ '\n') }}, suffix E'\n'
    {% endif %}
    {% endif %}
    {% if gzip and format != 'parquet' %}
    , compression gzip
    {% endif %}
)
