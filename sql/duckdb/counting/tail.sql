{% set end_y = partners_end if has_sides() else job.end_item %}
{% set y_bits = end_y.bit_length() %}
{# Keys of 32 bits are hashed a sixth faster. #}
{% set key = 'uinteger' if (job.end_item - job.first_item).bit_length() + y_bits <= short_key_bits else 'bigint' %}
{% set total_weight = and_weight('cast(sum(weight) as bigint)') %}
-- The counts of some less popular items x with the {{ 'other such' if has_sides() else 'more popular' }} items y in their baskets.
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

counted (next_block, pair, n_xy{{ and_weight() }}) as (
    select 1, cast(null as {{ key }}), cast(null as integer){{ and_weight('cast(null as bigint)') }}
    union all
    (
        with turn as materialized (
            select xs, bs, next_block
            from counted
            inner join blocks on counted.next_block = blocks.block
        ),

        meetings as (
            select {{ 'owner, ' if min_users }}high_bits | cast(y as {{ key }}) as pair{{ and_weight() }}
            from (
                select {{ 'owner, ' if min_users }}x, high_bits, unnest(items) as y{{ and_weight() }}
                from (
                    select x, b, cast(x - {{ job.first_item }} as {{ key }}) * {{ 2 ** y_bits }} as high_bits
                    from (select unnest(xs) as x, unnest(bs) as b from turn)
                    offset 0
                )
                inner join (
                    select * {{ 'replace (list_filter(items, lambda y: y < %d) as items)' % end_y if end_y < partners_end }}
                    from {{ basket_lists }}
                ) using (b)
            )
            where y {{ '<>' if has_sides() else '<' }} x
        )

        select next_block + 1, null, null{{ and_weight('null') }} from turn
        union all
        {% if min_users %}
        select null, pair, cast(sum(n_xy) as integer){{ total_weight }}
        from (select pair, count(*) as n_xy{{ total_weight }} from meetings group by pair, owner)
        group by pair
        having count(*) >= {{ min_users }} and sum(n_xy) >= {{ least }}
        {% else %}
        select null, pair, cast(count(*) as integer){{ total_weight }}
        from meetings
        group by pair
        having count(*) >= {{ least }}
        {% endif %}
    )
)

select
    cast(pair >> {{ y_bits }} as integer) + {{ job.first_item }} as x,
    cast(pair & {{ 2 ** y_bits - 1 }} as integer) as y,
    n_xy{{ and_weight() }}
from counted
where pair is not null
