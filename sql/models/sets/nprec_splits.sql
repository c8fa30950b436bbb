{% set longest = var('nprec_max_size') - 1 %}
{% set counts %}
    select
        {% for name in 'segment size rarest y_size is_asked is_offered is_small n_xy n_baskets total_surplus y_1'.split() %}
        itemsets.{{ name }} as {{ name }},
        {% endfor %}
        {{ each_place('itemsets.item_@ as item_@, itemsets.x_@ as x_@') }},
        y.is_offered as is_y_offered,
        x.n as n_x,
        y.n as n_y,
        x.surplus_rate as rate_x,
        x.n * x.surplus_rate as surplus_x,
        y.n * y.surplus_rate as surplus_y,
        x.n_tried as n_tried
    from {{ ref('nprec_sides') }} as itemsets
    {% for side, most in [('x', longest), ('y', longest if builds('bundles') else 1)] %}
    inner join {{ ref('nprec_sets') }} as {{ side }}
        on {{ each_place('itemsets.%s_@ = %s.item_@' % (side, side), most, ' and ') }} and {{ side }}.size <= {{ most }}
    {% endfor %}
{% endset %}
-- One row per set and way to cut it in two: the 2×2 table of its sides, and its score. A rule's y is one item.
select
    splits.*,
    {{ measure(var('nprec_by'), may_weigh=false) }} as score
from (
    {{ with_evidence(counts) | indent(4) }}
) as splits
