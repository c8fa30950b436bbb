select
    matrix.item_x,
    {% for name in names %}
    matrix.cells[{{ loop.index }}] as {{ quoted(name) }},
    {% endfor %}
from {{ cells }} as matrix
