-- The items of a matrix, in order.
select
    {{ shown_id('item') }} as item_x,
    row_number() over (order by {{ id_order('item') }}) as position
from {{ ref('nprec_items') }}
where {{ is_one_of('item', var('nprec_seeds')) if var('nprec_seeds') else 'true' }}
    and n_x >= {{ var('nprec_min_item_count') or 0 }}
order by position
