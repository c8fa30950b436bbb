select
    cast(null as integer) as x,
    cast(null as integer) as y,
    cast(null as integer) as n_xy,
    cast(null as double) as forward,
    cast(null as double) as backward
where false
