{% set stripes = job.stripes %}
{% set width = job.width %}
{% set lanes = range(0, mask_size, width) | list %}
{% set low_bits = namespace(value=0) %}
{% for bit in lanes %}
{% set low_bits.value = low_bits.value + 2 ** bit %}
{% endfor %}
{% set word = 'bigint' if mask_size + width < 64 else 'hugeint' %}
-- The counts of some items x with popular items y. Every {{ width }}th bit of a mask is summed at once:
-- no count passes n_x, so each has room in the {{ width }} bits up to the next.
select x, y, n_xy
from (
    select
        x,
        cast(first_y + lane as integer) as y,
        cast((word >> lane) & {{ 2 ** width - 1 }} as integer) as n_xy
    from (
        select
            x,
            {{ stripes.first_item }} + stripe * {{ stripes.size }} + place as first_y,
            word >> (place % {{ mask_size }}) as word
        from (
            select
                stripe,
                x,
                unnest([
                    {% for mask in range(stripes.masks) %}{% for shift in range(width) %}{{ mask * mask_size + shift }}, {% endfor %}{% endfor %}

                ]) as place,
                unnest(cast([
                    {% for mask in range(stripes.masks) %}
                    {% for shift in range(width) %}
                    sum(mask_{{ mask }} & {{ low_bits.value * 2 ** shift % 2 ** mask_size }}),
                    {% endfor %}
                    {% endfor %}
                ] as {{ word }}[])) as word
            from (
                {% if stripes.count == 1 %}
                select 0 as stripe, x, b as slot
                from {{ rows }}
                where x >= {{ job.first_item }} and x < {{ job.end_item }}
                {% else %}
                select stripe, x, stripe * {{ n_baskets }} + b as slot
                from {{ rows }}
                cross join (select cast(range as integer) as stripe from range({{ stripes.count }}))
                where x >= {{ job.first_item }} and x < {{ job.end_item }}
                    and x > {{ stripes.first_item }} + stripe * {{ stripes.size }}
                {% endif %}
            ) as cells
            inner join {{ masks }} as masks on cells.slot = masks.slot
            group by stripe, x
        )
    )
    cross join (select unnest({{ lanes }}) as lane)
    where {{ 'word & ~cast(%d as %s) <> 0' % (low_bits.value, word) if least > 1 else 'word <> 0' }}
)
where n_xy >= {{ least }} and y < x
