-- The counts of some less popular items x with their more popular basket-mates y.
-- The loop takes a block of items at a time, so that its hash table stays in the CPU's cache.
with recursive blocks as materialized (
    select
        cast(dense_rank() over (order by block) as integer) as block,
        cells
    from (
        select starts.block, list(cast(cells.x as bigint) * 4294967296 + cells.b) as cells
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
            select cells, next_block
            from counted
            inner join blocks on counted.next_block = blocks.block
        )

        select next_block + 1, null, null from turn
        union all
        select null, pair, {{ 'sum(n_xy)' if var('nprec_min_users') else 'count(*)' }}
        from (
            select
                {% if var('nprec_min_users') %}
                count(*) as n_xy,
                {% endif %}
                x * 4294967296 + y as pair
            from (
                select {{ 'owner, ' if var('nprec_min_users') }}cell >> 32 as x, unnest(mates) as y
                from (select unnest(cells) as cell from turn)
                inner join {{ mates }} on cast(cell & 4294967295 as integer) = b
            )
            where y < x
            {% if var('nprec_min_users') %}
            group by pair, owner
            {% endif %}
        )
        group by pair
        {% if var('nprec_min_users') %}
        having count(*) >= {{ var('nprec_min_users') }} and sum(n_xy) >= {{ least }}
        {% else %}
        having count(*) >= {{ least }}
        {% endif %}
    )
)

select
    cast(pair >> 32 as integer) as x,
    cast(pair & 4294967295 as integer) as y,
    cast(n_xy as integer) as n_xy
from counted
where pair is not null
