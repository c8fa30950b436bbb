select given.*
from (
    values
    {% for row in lines %}
    ({% for value in row %}{{ literal(value) }}{{ ', ' if not loop.last }}{% endfor %}),
    {% endfor %}
) as given ({{ names | join(', ') }})
