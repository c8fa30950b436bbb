{% set left, right = var('nprec_seeds')[:-1], var('nprec_seeds')[-1:] %}
{% set rates = [] %}
{% for id in left | sort(case_sensitive=true) %}
{% set _ = rates.append('max(case when %s then x.surplus / x.n_x else 0 end) over ()' % stands_for('x.item', [id])) %}
{% endfor %}
{% set counts %}
    select
        x.item as item_x,
        y.item as item_y,
        {{ as_double('held.n_xy') }} as n_xy,
        {{ as_double('held.n_x') }} as n_x,
        y.n_x as n_y,
        y.n_baskets as n_baskets,
        y.n_items as n_items,
        {{ as_double('held.shorter_n_xy') }} as shorter_n_xy,
        {{ as_double('held.shorter_n_x') }} as shorter_n_x,
        x.surplus / x.n_x as added_rate,
        held.n_x * ({{ rates | join(' + ') }}) as surplus_x,
        y.surplus as surplus_y,
        y.total_surplus as total_surplus
    from {{ ref('nprec_one_rule_counts') }} as held
    inner join {{ ref('nprec_items') }} as x on held.item = x.item
    cross join {{ ref('nprec_items') }} as y
    where held.n_x > 0 and {{ stands_for('y.item', right) }}
{% endset %}
-- One row per item on the left of the rule asked about: the whole rule's figures, and the counts without that item.
select
    weighed.*,
    {{ verdict() }} as verdict
from (
    {{ with_evidence(counts) }}
) as weighed
