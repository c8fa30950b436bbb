-- The share of items whose best pair reaches each count.
select
    {% for count in minimums %}
    count(*) filter (n_xy >= {{ count }}) / {{ n_items }},
    {% endfor %}
from {{ ref('nprec_ranked') }}
