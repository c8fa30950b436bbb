-- One row per segment: what a unit of weight is worth, so that Σ w_xy = Σ n_xy; and that sum.
{{ grouping_select() }}
    segment,
    sum(meetings) as total_meetings,
    sum(meetings) / {{ long_sum('meetings * weight') }} as weight_scale
from {{ ref('nprec_basket_weights') }}
group by segment
