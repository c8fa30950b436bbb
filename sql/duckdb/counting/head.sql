{% from 'duckdb/counting/keys.sql' import with_keys with context %}
{% set stripes = job.stripes %}
{% set width = job.width %}
{% set lanes = range(0, mask_size, width) | list %}
{% set low_bits = (2 ** (width * lanes | length) - 1) // (2 ** width - 1) %}
{% set word = 'bigint' if mask_size + width < 64 else 'hugeint' %}
{% set trials %}
    -- A surplus only lowers the evidence, so a bound does without.
    select *, floor(share * least(n_x, n_y)) as n_xy, 0 as surplus_x, 0 as surplus_y, 0 as total_surplus
    from meetable
    cross join (select unnest([1, 0.75, 0.5, 0.3, 0.15, 0.05]) as share)
{% endset %}
{# With two sides, one of the two items is on the y side, where it has another count and no list. #}
{% set as_x = '(select * from %s where n_x > 0)' % figures %}
{% set as_y = "(select * replace (n_y as n_x, cast('infinity' as double) as floor) from %s where n_y > 0)" % figures if has_sides() else as_x %}
-- The counts of some items x with popular items y.
with meetable as (
    -- One row per x and stripe, with the rarest item and the lowest floor in the stripe.
    select x.x, y.stripe, x.n_x, y.n_y, x.n_baskets, {{ 'x.n_items, ' if weighs_evidence }}least(x.floor, y.floor) as floor
    from (select * from {{ as_y if way.is_turned else as_x }} where x >= {{ job.first_item }} and x < {{ job.end_item }}) as x
    cross join (
        select (x - {{ stripes.first_item }}) // {{ stripes.size }} as stripe, min(x) as x, min(n_x) as n_y, min(floor) as floor
        from {{ as_x if way.is_turned else as_y }}
        where x >= {{ stripes.first_item }} and x < {{ stripes.end_item }}
        group by stripe
    ) as y
    where x.x > y.x
),

wanted as materialized (
    -- One row per x and stripe: the least count that could be listed, if x can reach it.
    select x, stripe, cast(x as bigint) * {{ 2 ** 32 }} + stripe as cell, cast(need as integer) as need
    from (
        {% if may_bound %}
        -- No y of the stripe scores more than its rarest would with the same count. A few counts are tried,
        -- and the largest that falls clearly short of the floor rules out all below it.
        select x, stripe, any_value(n_x) as n_x,
            greatest({{ least }}, 1 + max(n_xy) filter (key is null or key < floor - abs(floor) / 1e9)) as need
        from ({{ with_keys(trials, by, is_list=true, is_bound=true) }})
        group by x, stripe
        {% else %}
        select x, stripe, n_x, {{ least }} as need from meetable
        {% endif %}
    )
    where need <= n_x
),

cells as (
    -- The join only points to each mask. The "&" fetches it, once for all the sums.
    select
        wanted.cell,
        {% for mask in range(stripes.masks) %}
        masks.mask_{{ mask }} & {{ 2 ** mask_size - 1 }} as mask_{{ mask }},
        {% endfor %}
    from (select * from {{ rows }} where x >= {{ job.first_item }} and x < {{ job.end_item }}) as members
    inner join wanted on members.x = wanted.x
    inner join {{ masks }} as masks on wanted.stripe * {{ n_baskets }} + members.b = masks.slot
    offset 0
),

sums as (
    -- Every {{ width }}th bit of a mask is summed at once. No count passes n_x, so each has room in
    -- the {{ width }} bits up to the next.
    select
        cell,
        cast([
            {% for mask in range(stripes.masks) %}
            {% for shift in range(width) %}
            sum(mask_{{ mask }} & {{ low_bits * 2 ** shift % 2 ** mask_size }}),
            {% endfor %}
            {% endfor %}
        ] as {{ word }}[]) as words
    from cells
    group by cell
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
