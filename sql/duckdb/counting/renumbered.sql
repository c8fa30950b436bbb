-- The items numbered again, by baskets rather than by rows.
select
    {{ segments() }}item,
    cast(row_number() over (order by n_x desc, x) - 1 as integer) as x
from {{ item_counts }}
