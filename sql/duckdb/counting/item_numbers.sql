-- One row per item: its number x, from 0 for the most popular. In each segment it is a new item.
select
    {{ segments() }}item,
    count(*) as n_rows,
    cast(row_number() over (order by count(*) desc, {{ segment_keys() }}item) - 1 as integer) as x
from {{ ref('nprec_basket_rows') }}
group by {{ segment_keys() }}item
