-- Stands in for nprec_item_counts, and keeps the item's number.
select items.*, counts.n_x
from {{ items }} as items
inner join (select x, count(*) as n_x from {{ rows }} group by x) as counts on items.x = counts.x
