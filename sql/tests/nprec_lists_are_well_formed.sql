{{ config(enabled=builds('related') != '') }}
-- Fails for a list that is too long, repeats an item, or holds its own item.
select {{ segment_keys() }}item_x
from {{ ref('nprec_lists') }}
group by {{ segment_keys() }}item_x
having
    count(*) > {{ var('nprec_k') }}
    or count(distinct item_y) < count(*)
    or count(case when item_x = item_y then 1 end) > 0
