-- A row if the source and a side table have any id in common.
select 1
from {{ source }}
where cast({{ name }} as varchar) in (select cast(nprec_key as varchar) from {{ side }})
limit 1
