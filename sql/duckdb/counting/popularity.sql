-- What the planner needs to know of each mask's worth of items, most popular first.
select sum(n_x), max(n_x), count(*)
from {{ item_counts }}
group by x // {{ mask_size }}
order by x // {{ mask_size }}
