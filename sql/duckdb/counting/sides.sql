{# What numbering.sql does for one side, for two. An item has the same number on both, and each side has its own rows. #}
{% from 'duckdb/counting/numbering.sql' import baskets_and_sizes %}

{% macro basket_numbers(events) %}
-- One row per basket, numbered in the order of each user's history. It follows those from first_b to before end_b.
select
    segment,
    basket,
    b,
    first_value(end_b) over (
        partition by segment, user_id
        order by basket_time
        range between {{ longest_gap(var('nprec_then')) }} preceding and current row
    ) as first_b,
    end_b
from (
    select
        *,
        cast(row_number() over history - 1 as integer) as b,
        cast(rank() over history - 1 as integer) as end_b
    from (select distinct segment, basket from {{ events or basket_rows() }})
    inner join {{ ref('nprec_basket_times') }} using (basket)
    window history as (order by segment, user_id, basket_time)
)
{% endmacro %}


{% macro cells(events, items, baskets) %}
-- One row per interaction that is on a side, sorted by item and basket.
select
    cast(items.x as bigint) * {{ 2 ** 32 }} + baskets.b as cell,
    {% if looks_ahead() %}
    baskets.first_b,
    baskets.end_b,
    {% endif %}
    events.is_x = 1 as is_x,
    events.is_y = 1 as is_y
from {{ events or basket_rows() }} as events
inner join {{ items }} as items on events.item = items.item{{ and_same_segment('events', 'items') }}
inner join {{ baskets }} as baskets on events.basket = baskets.basket{{ and_same_segment('events', 'baskets') }}
where events.is_x = 1 or events.is_y = 1
order by cell
{% endmacro %}


{% macro rows_on(side, cells) %}
-- One row per item and basket that has it on this side, sorted by item.
{% if side == 'y' and looks_ahead() %}
-- A row is on the y side of the baskets that it follows, less those that the item's previous row follows too.
select x, cast(unnest(range(greatest(first_b, if(x = previous_x, previous_end_b, 0)), end_b)) as integer) as b
from (
    select *, lag(x) over () as previous_x, lag(end_b) over () as previous_end_b
    from (select cast(cell >> 32 as integer) as x, first_b, end_b from {{ cells }} where is_y)
)
{% else %}
select cast(cell >> 32 as integer) as x, cast(cell & {{ 2 ** 32 - 1 }} as integer) as b
from (select cell, lag(cell) over () as previous from {{ cells }} where is_{{ side }})
where cell is distinct from previous
{% endif %}
{% endmacro %}


{% macro on_both(cells, x_rows, y_rows) %}
-- One row per item and basket that has it on both sides, where it does not meet itself.
select x, b
from {{ y_rows }}
{% if looks_ahead() %}
semi join (
    -- Only if the item's next row is near enough to follow this one, which few are.
    select cast(cell >> 32 as integer) as x, cast(cell & {{ 2 ** 32 - 1 }} as integer) as b
    from (select cell, is_x, lead(cell) over () as next_cell, lead(first_b) over () as next_first_b from {{ cells }})
    where is_x and next_cell >> 32 = x and next_first_b <= b
) using (x, b)
{% else %}
semi join {{ x_rows }} using (x, b)
{% endif %}
{% endmacro %}


{% macro basket_sizes(baskets, x_rows, y_rows, on_both) %}
-- One row per basket number, with the columns of nprec_basket_sizes.
select
    b,
    coalesce(x.size, 0) as size_x,
    coalesce(y.size, 0) as size_y,
    size_x * size_y - coalesce(alike.size, 0) as meetings,
    greatest(size_x, size_y) as size
from {{ baskets }}
{% for name, rows in [('x', x_rows), ('y', y_rows), ('alike', on_both)] %}
left join (select b, count(*) as size from {{ rows }} group by b) as {{ name }} using (b)
{% endfor %}
{% endmacro %}


{% macro item_counts(items, sizes, x_rows, y_rows, on_both, n_baskets) %}
-- Stands in for nprec_item_counts, and keeps the item's number.
select
    items.*,
    coalesce(as_x.n, 0) as n_x,
    coalesce(as_y.n, 0) as n_y,
    coalesce(as_x.total_size, 0) - coalesce(alike.n, 0) as meetings,
    coalesce(as_y.total_size, 0) - coalesce(alike.n, 0) as y_meetings
from {{ items }} as items
{% for name, rows, other_size in [('as_x', x_rows, 'size_y'), ('as_y', y_rows, 'size_x')] %}
left join ({{ baskets_and_sizes(rows, sizes, other_size, n_baskets) }}) as {{ name }} using (x)
{% endfor %}
left join (select x, count(*) as n from {{ on_both }} group by x) as alike using (x)
{% endmacro %}


{# The items as the planner reads them, when pairs are counted from the y side. #}
{% macro as_y(item_counts) %}
(select x, n_y as n_x from {{ item_counts }})
{% endmacro %}
