-- One row per basket: its number b, from 0.
select
    *,
    cast(row_number() over () - 1 as integer) as b
from (select distinct {{ segment_keys() }}basket from {{ ref('nprec_basket_rows') }})
