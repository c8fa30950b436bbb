{% if in_order %}
-- A row unless baskets and items rise from row to row, which would rule out repeats.
select 1
from (
    select basket, item, lag(basket) over () as last_basket, lag(item) over () as last_item
    from {{ ref('nprec_events') }}
)
where basket < last_basket or (basket = last_basket and item <= last_item)
limit 1
{% else %}
-- A row if some basket has an item twice.
select 1
from {{ ref('nprec_events') }}
group by basket, item
having count(*) > 1
limit 1
{% endif %}
