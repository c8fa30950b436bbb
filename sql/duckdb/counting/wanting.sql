{% from 'duckdb/counting/keys.sql' import key_of with context %}
-- The items whose floor is so low that a pair with a count of 1 could reach it.
select x.x
from {{ facts }} as x
cross join (select min(n_x) as n_x, cast(1 as double) as together from {{ facts }}) as y
where {{ key_of(by, 'x', 'y') }} >= x.floor
