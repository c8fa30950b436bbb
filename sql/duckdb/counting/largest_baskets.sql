select cast(baskets.basket as varchar), count(*) as size
from {{ rows }} as cells
inner join {{ baskets }} as baskets on cells.b = baskets.b
group by baskets.b, baskets.basket
order by size desc, baskets.basket
limit 3
