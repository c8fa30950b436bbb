{{ config(materialized='table') }}
-- One row per basket and item: an item counts once in a basket.
select distinct
    {{ segments() }}basket,
    item
from {{ ref('nprec_basket_rows') }}
