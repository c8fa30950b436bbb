{% set by_user = var('nprec_min_users') %}
-- The counts of some less popular items x with their more popular basket-mates y.
-- The loop takes a block of items at a time, so that its hash table stays in the CPU's cache.
with recursive blocks as materialized (
    select cast(row_number() over () as integer) as block, xs, bs
    from (
        select list(cells.x) as xs, list(cells.b) as bs
        from {{ rows }} as cells
        inner join {{ blocks }} as starts on cells.x = starts.x
        where cells.x >= {{ job.first_item }} and cells.x < {{ job.end_item }}
        group by starts.block
    )
),

counted (next_block, pair, n_xy) as (
    select 1, cast(null as bigint), cast(null as bigint)
    union all
    (
        with turn as materialized (
            select xs, bs, next_block
            from counted
            inner join blocks on counted.next_block = blocks.block
        ),

        meetings as (
            select {{ 'owner, ' if by_user }}high_bits | y as pair
            from (
                select {{ 'owner, ' if by_user }}x, high_bits, unnest(mates) as y
                from (
                    select x, b, cast(x as bigint) << 32 as high_bits
                    from (select unnest(xs) as x, unnest(bs) as b from turn)
                    offset 0
                )
                inner join (
                    select * replace (list_filter(mates, lambda y: y < {{ job.end_item }}) as mates)
                    from {{ mates }}
                ) using (b)
            )
            where y < x
        )

        select next_block + 1, null, null from turn
        union all
        {% if by_user %}
        select null, pair, sum(n_xy)
        from (select pair, count(*) as n_xy from meetings group by pair, owner)
        group by pair
        having count(*) >= {{ by_user }} and sum(n_xy) >= {{ least }}
        {% else %}
        select null, pair, count(*)
        from meetings
        group by pair
        having count(*) >= {{ least }}
        {% endif %}
    )
)

select
    cast((pair >> 32) & 2147483647 as integer) as x,
    cast(pair & 2147483647 as integer) as y,
    cast(n_xy as integer) as n_xy
from counted
where pair is not null
