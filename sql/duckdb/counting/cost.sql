-- The work of counting every pair is the sum of the squares of the baskets' sizes.
select
    count(*) as n_baskets,
    coalesce(sum(size), 0) as n_rows,
    coalesce(sum(size * size), 0) as cost,
    coalesce(max(size), 0) as largest
from (select count(*) as size from {{ rows }} group by b)
