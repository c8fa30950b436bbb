{% set cell = 'cast(' ~ quoted(item.name) ~ ' as varchar)' %}
-- One row per basket and item, from a list of items in one cell.
select *
from (
    select
        {% if numbered %}
        {{ quoted(numbered) }},
        {% endif %}
        {% for column in kept %}
        {{ quoted(column.name) }},
        {% endfor %}
        {% if item.is_list %}
        unnest({{ quoted(item.name) }}) as {{ quoted(item.name) }}
        {% else %}
        unnest(case
            when regexp_full_match({{ cell }}, '(?s)\s*[\[{].*[\]}]\s*')
                then cast('[' || trim({{ cell }})[2:-2] || ']' as varchar[])
            else string_split({{ cell }}, {{ literal(separator) }})
        end) as {{ quoted(item.name) }}
        {% endif %}
    from (select *{{ ', row_number() over () as ' ~ quoted(numbered) if numbered }} from {{ table }})
)
where trim(cast({{ quoted(item.name) }} as varchar)) <> ''
