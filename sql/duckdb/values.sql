select *
from (
    values
    {% for row in rows %}
    ({% for value in row %}{{ literal(value) }}{{ ', ' if not loop.last }}{% endfor %}),
    {% endfor %}
) as given ({{ columns | join(', ') }})
