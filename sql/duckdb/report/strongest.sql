-- The items of the strongest pairs, each beside its partners, and their scores with one another.
with pairs as (
    select least(x, y) as x, greatest(x, y) as y, max(score) as score from {{ lists }} group by all
),

chosen as (
    select place, max(score) as score, arg_max(x, (score, -x)) as partner
    from (select unnest([x, y]) as place, x, score from pairs)
    group by place
    order by score desc, place
    limit {{ limit }}
),

sides as (
    select
        place,
        row_number() over (order by group_score desc, partner, place) as position
    from (select *, max(score) over (partition by partner) as group_score from chosen)
)

select
    cast(items.item as varchar),
    coalesce(items.label, cast(items.item as varchar)),
    list(pairs.score order by other.position)
from sides
inner join {{ items }} as items on sides.place = items.place
cross join sides as other
left join pairs on least(sides.place, other.place) = pairs.x and greatest(sides.place, other.place) = pairs.y
group by items.item, items.label, sides.position
order by sides.position
