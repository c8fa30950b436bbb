-- One row per stripe of popular items and basket: a bit for each of them that the basket holds.
select
    slot,
    {% for mask in range(stripes.masks) %}
    bit_or(if(mask = {{ mask }}, bit, 0)) as mask_{{ mask }},
    {% endfor %}
from (
    select
        b{{ ' + (x - %d) // %d * %d' % (stripes.first_item, stripes.size, n_baskets) if stripes.n_stripes > 1 }} as slot,
        (x - {{ stripes.first_item }}) % {{ stripes.size }} // {{ mask_size }} as mask,
        cast(1 as bigint) << (x % {{ mask_size }}) as bit
    from {{ way.partners }}
    where x >= {{ stripes.first_item }} and x < {{ stripes.end_item }}
)
group by slot
