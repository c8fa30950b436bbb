-- The share of items whose best pair reaches each count.
select
    {% for count in counts %}
    count(*) filter (n_xy >= {{ count }}) / {{ n_items }},
    {% endfor %}
from {{ ref('nprec_ranked') }}
