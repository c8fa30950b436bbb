-- The kept pairs that reach the floor of either item.
select
    kept.x,
    kept.y,
    kept.n_xy,
    if(kept.forward >= x.floor, kept.forward, null) as forward,
    if(kept.backward >= y.floor, kept.backward, null) as backward
from {{ kept }} as kept
inner join {{ facts }} as x on kept.x = x.x
inner join {{ facts }} as y on kept.y = y.x
where kept.forward >= x.floor or kept.backward >= y.floor
