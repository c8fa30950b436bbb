{% from 'duckdb/reading/readings.sql' import amount_of, is_missing with context %}
{% from 'duckdb/reading/summaries.sql' import without_summaries with context %}
{% set headings %}[{% for column in cells %}{{ literal(column.header) }}, {% endfor %}]{% endset %}
{% set texts %}[{% for column in cells %}cast({{ quoted(column.name) }} as varchar), {% endfor %}]{% endset %}
-- One row per filled cell of a matrix. Lists do this in less memory than UNPIVOT.
select
    * exclude (nprec_heading, nprec_cell),
    {% if layout != 'baskets' %}
    nprec_heading as {{ quoted(heading) }},
    {% endif %}
    {% if layout != 'one-hot' %}
    nprec_cell as {{ quoted(cell) }},
    {% endif %}
from (
    select
        {% for column in kept %}
        {{ quoted(column.name) }},
        {% endfor %}
        {% if numbered %}
        {{ quoted(numbered) }},
        {% endif %}
        {% if layout == 'one-hot' and has_empty_baskets %}
        -- A row in which nothing is marked is a basket too, and so gives a row with no item.
        unnest(list_resize(nprec_marked, greatest(len(nprec_marked), 1))) as nprec_heading,
        null as nprec_cell
        {% elif layout == 'one-hot' %}
        unnest(nprec_marked) as nprec_heading,
        null as nprec_cell
        {% else %}
        unnest({{ headings }}) as nprec_heading,
        unnest({{ texts }}) as nprec_cell
        {% endif %}
    from (
        select
            *,
            {% if layout == 'one-hot' %}
            list_where({{ headings }}, list_transform({{ texts }}, lambda mark: coalesce(
                {{ amount_of('mark') }} > 0, error('nprec not a flag:' || mark)
            ))) as nprec_marked,
            {% endif %}
        from (select *{{ ', row_number() over () as ' ~ quoted(numbered) if numbered }} from {{ table }})
        where
            {{ without_summaries(summaries) }}
            {% if layout == 'one-hot' %}
            {% set row %}{% for column in kept + cells %}cast({{ quoted(column.name) }} as varchar), {% endfor %}{% endset %}
            -- Spreadsheets leave rows of bare separators below a table.
            and coalesce({{ row }}null) is not null
            {% if spells_absence %}
            -- Where an empty basket is a row of zeros, a row of dashes is none.
            and case when {{ is_missing('cast(' ~ quoted(cells[0].name) ~ ' as varchar)') }}
                then len(list_filter([{{ row }}], lambda cell: not {{ is_missing('cell') }})) > 0
                else true
            end
            {% endif %}
            {% endif %}
    )
)
{% if layout == 'baskets' %}
where trim(nprec_cell) <> ''
{% elif layout != 'one-hot' %}
where
    not {{ is_missing('nprec_cell') }}
    {% if zero_is_blank %}
    and try_cast(replace(nprec_cell, ',', '.') as double) is distinct from 0
    {% endif %}
{% endif %}
