{# The stored pairs, each once, with x > y. nprec_met_pairs has every pair that has met, and only grows. Most of them
   met once, so nprec_pair_sums has the counts of the others alone, and most questions need read nothing else. #}

{% macro met_pairs(kept) -%}
    select x, y from {{ kept }}
{%- endmacro %}


{# In bands of y, and by x within each, so that a search for one item skips most of the table whichever it is. #}
{% macro pair_sums(kept) -%}
    select x, y, n_xy from {{ kept }} where n_xy > 1 order by floor(log2(y + 1)), x
{%- endmacro %}


{# Each pair once with its count. Those that met once are there only if `least` is 1. #}
{% macro unordered(least) -%}
(
    select x, y, n_xy from store.nprec_pair_sums
    {% if least == 1 %}
    union all
    select x, y, 1 from store.nprec_met_pairs anti join store.nprec_pair_sums using (x, y)
    {% endif %}
)
{%- endmacro %}


{# For counting/single_meetings.sql: the places of the items in `placed` that each of `seekers` has met. #}
{% macro meetings(seekers, placed) %}
    {% for x, y in ['xy', 'yx'] %}
    {{ 'union all' if not loop.first }}
    select seekers.x, placed.place
    from store.nprec_met_pairs as met
    inner join {{ placed }} as placed on met.{{ y }} = placed.x
    inner join {{ seekers }} as seekers on met.{{ x }} = seekers.x
    -- An update can bring a count back to 0.
    anti join (select x, y from store.nprec_pair_sums where n_xy = 0) as gone on met.x = gone.x and met.y = gone.y
    {% endfor %}
{% endmacro %}


{% macro item_numbers(ids) -%}
    select x from store.nprec_items_in_baskets where {{ is_one_of('item', ids) }}
{%- endmacro %}


{# Stands in for the ordered pairs of the models: all, or those of the items with these numbers.
   Unlike an anti join, a group by lets a user's condition on item_x through to the tables. #}
{% macro ordered(schema, numbers=none) -%}
(
    select 0 as segment, x.item as item_x, y.item as item_y, cast(coalesce(max(pairs.n_xy), 1) as bigint) as n_xy
    from (
        {% for x, y in ['xy', 'yx'] %}
        {{ 'union all' if not loop.first }}
        select {{ x }} as x, {{ y }} as y, n_xy from {{ schema }}nprec_pair_sums
        {% if least_count() | int == 1 %}
        union all
        select {{ x }}, {{ y }}, null from {{ schema }}nprec_met_pairs
        {% endif %}
        {% endfor %}
    ) as pairs
    inner join {{ schema }}nprec_item_sums as x on pairs.x = x.x
    inner join {{ schema }}nprec_item_sums as y on pairs.y = y.x
    {% if numbers is not none %}
    where pairs.x in ({{ numbers | join(', ') or 'null' }})
    {% endif %}
    group by x.item, y.item
    having coalesce(max(pairs.n_xy), 1) >= {{ least_count() }}
)
{%- endmacro %}


{% macro changes(items, before, after) %}
-- One row per pair whose count a batch changes. Only an item that joined or left a basket can change one.
with members as materialized (
    select basket, x, max(was) as was, max(now) as now
    from (
        select basket, item, 1 as was, 0 as now from {{ before }}
        union all
        select basket, item, 0, 1 from {{ after }}
    )
    inner join {{ items }} using (item)
    group by basket, x
),

changes as materialized (
    select
        greatest(changed.x, other.x) as x,
        least(changed.x, other.x) as y,
        cast(sum(changed.now * other.now - changed.was * other.was) as integer) as change
    from members as changed
    inner join members as other on changed.basket = other.basket
    where changed.was <> changed.now and (other.was = other.now or changed.x > other.x)
    group by all
    having change <> 0
)

select changes.*, cast(met.x is not null as integer) as had_met
from changes
left join (select x, y from store.nprec_met_pairs semi join changes using (x, y)) as met using (x, y)
{% endmacro %}


{% macro apply_changes(changes) -%}
    merge into nprec_pair_sums as sums
    using {{ changes }} as changes using (x, y)
    when matched then update set n_xy = sums.n_xy + changes.change
    when not matched and had_met + change <> 1 then insert values (changes.x, changes.y, had_met + change);
    insert into nprec_met_pairs select x, y from {{ changes }} where had_met = 0
{%- endmacro %}
