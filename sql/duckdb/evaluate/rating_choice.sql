select
    *,
    row_number() over (order by rmse, damping nulls first) = 1 as recommended
from (
    {% for table in tables %}
    select * from {{ table }}
    {{ '' if loop.last else 'union all' }}
    {% endfor %}
)
order by damping nulls first
