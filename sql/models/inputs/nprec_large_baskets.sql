{{ config(materialized='table', enabled=var('nprec_max_basket_size') is not none) }}
-- One row per basket that has more items than the size limit.
select events.basket as basket
from {{ ref('nprec_rolled_up') }} as events
where events.basket in (
    select sized.basket
    from {{ ref('nprec_rolled_up') }} as sized
    group by sized.basket
    having count(*) > {{ var('nprec_max_basket_size') }}
)
group by events.basket
having count(distinct events.item) > {{ var('nprec_max_basket_size') }}
