-- The rows of the segment that has this place among the segments.
select events.*
from {{ ref('nprec_basket_rows') }} as events
inner join (
    select * from {{ ref('nprec_basket_counts') }} order by all limit 1 offset {{ place }}
) as chosen on true{{ same_segments('events', 'chosen') }}
