{{ config(materialized=table_if(builds('rules bundles'))) }}
{% set places = range(1, var('nprec_max_size') + 1) %}
{% set least_of_members = 'segment is_offered total_surplus n_baskets n_items'.split() %}
{% set members %}
        select
            itemsets.size as size,
            itemsets.n as n,
            {% for name in least_of_members %}
            min(items.{{ name }}) as {{ name }},
            {% endfor %}
            {% for place in places %}
            max(case when places.place = {{ place }} then items.id_place end) as id_{{ place }},
            max(case when places.place = {{ place }} then items.surplus_rate end) as rate_{{ place }},
            {% endfor %}
            max(items.is_asked) as is_asked
        from {{ ref('nprec_set_counts') }} as itemsets
        cross join {{ ref('nprec_places') }} as places
        inner join {{ ref('nprec_set_items') }} as items
            on items.x = case places.place {{ each_place('when @ then itemsets.x_@', between=' ') }} end
        group by itemsets.size, itemsets.n, {{ each_place('itemsets.x_@') }}
{% endset %}
-- One row per set: its items in the order of their ids, and what they add up to.
select
    segment,
    size,
    {% for place in places %}
    case {{ place }} {{ each_place('when order_@ then id_@', between=' ') }} else 0 end as item_{{ place }},
    {% endfor %}
    {{ as_double('n') }} as n,
    {% for place in places %}
    {{ '' if loop.first else '+ ' }}case {{ place }} {{ each_place('when order_@ then rate_@', between=' ') }} else 0 end
    {% endfor %}
        as surplus_rate,
    id_1 as rarest,
    is_offered,
    is_asked,
    total_surplus,
    n_baskets,
    -- Each set of this size is tried with every item.
    count(*) over (partition by segment, size) * n_items as n_tried
from (
    -- An item's order in its set is the number of ids there that are no higher than its own.
    select
        {% for place in places %}
        {{ each_place('case when id_@ <= id_%d then 1 else 0 end' % place, between=' + ') }} as order_{{ place }},
        {% endfor %}
        members.*
    from (
{{ members }}
    ) as members
) as ordered
