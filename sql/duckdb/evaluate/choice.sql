-- The grid, with one row recommended if any does better than chance: better by three standard
-- errors than bestsellers, or on the tail than the tail's own bestsellers.
with grid as (
    {% for row in rows %}
    select
        {{ loop.index }} as position,
        {{ literal(row.by) }} as "by",
        cast({{ row.min_count or 'null' }} as integer) as min_count,
        {% for name, value in row.items() if name not in ['by', 'min_count'] %}
        cast({{ 'null' if value is none else literal(value) }} as double) as {{ name }},
        {% endfor %}
    {{ '' if loop.last else 'union all by name' }}
    {% endfor %}
),

judged as (
    select
        grid.*,
        coalesce(
            grid.hit_rate - overall.hit_rate > 3 * sqrt(pow(grid.hit_rate_se, 2) + pow(overall.hit_rate_se, 2))
            or grid.tail_hit_rate - tail.tail_hit_rate
            > 3 * sqrt(pow(grid.tail_hit_rate_se, 2) + pow(tail.tail_hit_rate_se, 2)),
            false
        ) as beats_chance
    from grid
    inner join grid as overall on overall."by" = 'bestsellers'
    inner join grid as tail on tail."by" = 'tail bestsellers'
    where grid."by" <> 'tail bestsellers'
)

select
    * exclude (position, tail_hit_rate_se),
    beats_chance and row_number() over (
        order by beats_chance desc, hit_rate + coalesce(tail_hit_rate, 0) desc, position
    ) = 1 as recommended
from judged
order by position
