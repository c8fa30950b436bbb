{% from 'duckdb/counting/keys.sql' import key_if_wanted, key_of with context %}
-- Of some counted pairs, those that could still be listed, with their keys in either direction.
insert into {{ kept }}
select *
from (
    select
        counts.x,
        counts.y,
        counts.n_xy,
        {{ key_if_wanted(by, 'x', 'y', is_list) }} as forward,
        {{ key_if_wanted(by, 'y', 'x', is_list) }} as backward
    from (
        select *, cast(n_xy as double) as together
        from (
{{ counts }}
        )
    ) as counts
    inner join {{ facts }} as x on counts.x = x.x
    inner join {{ facts }} as y on counts.y = y.x
    {% if has_floors and is_symmetric %}
    where {{ key_of(by, 'x', 'y') }} >= least(x.floor, y.floor)
    {% elif has_floors %}
    where {{ key_of(by, 'x', 'y') }} >= x.floor or {{ key_of(by, 'y', 'x') }} >= y.floor
    {% endif %}
    offset 0
)
where coalesce(forward, backward) is not null
