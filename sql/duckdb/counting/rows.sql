-- One row per item and basket, as numbers, sorted by item. Sorting brings repeats together.
select
    cast(cell >> 32 as integer) as x,
    cast(cell & 4294967295 as integer) as b
from (
    select cell, lag(cell) over () as previous
    from (
        select cast(items.x as bigint) * 4294967296 + baskets.b as cell
        from {{ ref('nprec_basket_rows') }} as events
        inner join {{ items }} as items on events.item = items.item{{ same_segments('events', 'items') }}
        inner join {{ baskets }} as baskets on events.basket = baskets.basket{{ same_segments('events', 'baskets') }}
        order by cell
    )
)
where cell is distinct from previous
