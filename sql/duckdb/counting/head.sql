{% from 'duckdb/counting/keys.sql' import key_of with context %}
{% set stripes = job.stripes %}
{% set width = job.width %}
{% set lanes = range(0, mask_size, width) | list %}
{% set low_bits = (2 ** (width * lanes | length) - 1) // (2 ** width - 1) %}
{% set word = 'bigint' if mask_size + width < 64 else 'hugeint' %}
-- The counts of some items x with popular items y.
with wanted as materialized (
    -- One row per x and stripe: the least count that could be listed, if x can reach it.
    select x, stripe, cast(x as bigint) * 4294967296 + stripe as cell, cast(need as integer) as need
    from (
        select
            x.x,
            x.n_x,
            y.stripe,
            {% if may_bound %}
            -- No y of the stripe scores more than its rarest would, with the same count.
            greatest({{ least }}, 1 + list_max(list_filter(
                list_transform([1, 0.75, 0.5, 0.3, 0.15, 0.05], lambda share: floor(share * least(x.n_x, y.n_x))),
                lambda together: {{ key_of(by, 'x', 'y') }} < least(x.floor, y.floor) - abs(least(x.floor, y.floor)) / 1e9
            ))) as need
            {% else %}
            {{ least }} as need
            {% endif %}
        from (select * from {{ facts }} where x >= {{ job.first_item }} and x < {{ job.end_item }}) as x
        cross join (
            select (x - {{ stripes.first_item }}) // {{ stripes.size }} as stripe, min(x) as x, min(n_x) as n_x, min(floor) as floor
            from {{ facts }}
            where x >= {{ stripes.first_item }} and x < {{ stripes.end_item }}
            group by stripe
        ) as y
        where x.x > y.x
        offset 0
    )
    where need <= n_x
),

sums as (
    -- Every {{ width }}th bit of a mask is summed at once. No count passes n_x, so each has room in
    -- the {{ width }} bits up to the next.
    select
        wanted.cell,
        cast([
            {% for mask in range(stripes.masks) %}
            {% for shift in range(width) %}
            sum(masks.mask_{{ mask }} & {{ low_bits * 2 ** shift % 2 ** mask_size }}),
            {% endfor %}
            {% endfor %}
        ] as {{ word }}[]) as words
    from (select * from {{ rows }} where x >= {{ job.first_item }} and x < {{ job.end_item }}) as cells
    inner join wanted on cells.x = wanted.x
    inner join {{ masks }} as masks on wanted.stripe * {{ n_baskets }} + cells.b = masks.slot
    group by wanted.cell
),

words as (
    select x, need, first_y + place as first_y, word
    from (
        select x, need, first_y, high_bits, place, word >> (place % {{ mask_size }}) as word
        from (
            select
                x,
                need,
                first_y,
                high_bits,
                unnest([
                    {% for mask in range(stripes.masks) %}
                    {{ range(mask * mask_size, mask * mask_size + width) | join(', ') }},
                    {% endfor %}
                ]) as place,
                unnest(words) as word
            from sums
            inner join (
                select
                    *,
                    {{ stripes.first_item }} + stripe * {{ stripes.size }} as first_y,
                    -- A count of at least `need` has one of these bits set.
                    cast({{ low_bits }} as {{ word }}) * ({{ 2 ** width }} - (1 << cast(floor(log2(need + 0.5)) as integer))) as high_bits
                from wanted
            ) using (cell)
        )
        offset 0
    )
    where word & high_bits <> 0
)

select x, first_y + lane as y, cast(n_xy as integer) as n_xy
from (
    select x, need, first_y, lane, (word >> lane) & {{ 2 ** width - 1 }} as n_xy
    from words
    cross join (select unnest({{ lanes }}) as lane)
    offset 0
)
where n_xy >= need and first_y + lane < x
