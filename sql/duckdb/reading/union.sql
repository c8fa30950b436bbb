-- Several files as one table, matched by column name.
{% for part in parts %}
select
    {% for name, own_name in part.columns.items() %}
    {% if name == numbered %}
    {{ quoted(own_name) }} * {{ parts | length }} + {{ part.number }} as {{ quoted(name) }},
    {% else %}
    {{ quoted(own_name) }} as {{ quoted(name) }},
    {% endif %}
    {% endfor %}
from {{ part.table }}
{{ '' if loop.last else 'union all by name' }}
{% endfor %}
