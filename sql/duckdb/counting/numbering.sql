{# From baskets and items to sorted numbers: b for a basket and x for an item. In each segment, an item
   or a basket is a new one. `events` is a table of some of the baskets' rows, or none for all. #}

{% macro basket_numbers(events) %}
-- One row per basket: its number b, from 0.
select
    *,
    cast(row_number() over () - 1 as integer) as b
from (select segment, basket, count(*) as n_rows from {{ events or basket_rows() }} group by segment, basket)
{% endmacro %}


{% macro item_numbers(events) %}
-- One row per item: its number x, from 0 for the one with the most rows.
select
    segment,
    item,
    count(*) as n_rows,
    cast(row_number() over (order by count(*) desc, segment, item) - 1 as integer) as x
from {{ events or basket_rows() }}
group by segment, item
{% endmacro %}


{% macro numbered_events(events, items, baskets) %}
-- One row per interaction, in the order of the source.
select items.x, baskets.b
from {{ events or basket_rows() }} as events
inner join {{ items }} as items on events.item = items.item{{ and_same_segment('events', 'items') }}
inner join {{ baskets }} as baskets on events.basket = baskets.basket{{ and_same_segment('events', 'baskets') }}
{% endmacro %}


{% macro sorted_rows(events) %}
-- One row per item and basket, sorted by item, which also brings repeats together.
select x, b
from (
    select *, lag(x) over () as previous_x, lag(b) over () as previous_b
    from (select * from {{ events }} order by x, b)
)
where b is distinct from previous_b or x <> previous_x
{% endmacro %}


{% macro baskets_with_repeats(baskets, sizes) %}
-- One row per basket that has an item twice. "offset 0" keeps the comparison out of the join, where it is slow.
select b
from (select b, n_rows - size as repeats from {{ baskets }} inner join {{ sizes }} using (b) offset 0)
where repeats > 0
{% endmacro %}


{# The rows to make each basket's list from. The "&" changes no number. It hides their range from DuckDB,
   which makes lists faster in a hash table than in an array. #}
{% macro rows_to_list(by_basket) -%}
    (select x, b & {{ 2 ** 31 - 1 }} as b from {{ by_basket.rows }})
{%- endmacro %}


{# In a group by b over those rows: a list with each value once. #}
{% macro list_of(value, by_basket) -%}
    {%- if by_basket.repeating -%}
        if(b in (select b from {{ by_basket.repeating }}), list_distinct(list({{ value }})), list({{ value }}))
    {%- else -%}
        list({{ value }})
    {%- endif -%}
{%- endmacro %}


{# One row per item: its number of baskets n, and the sum of their sizes. DuckDB joins ten times faster on a
   range of at most a million numbers, so more baskets than that are taken in a few slices. #}
{% macro baskets_and_sizes(rows, sizes, size, n_baskets) %}
    {% set width = [1000000, n_baskets // 8 + 1] | max %}
    select x, count(*) as n, cast(sum(size) as bigint) as total_size
    from (
        {% for first in range(0, n_baskets + 1, width) %}
        {{ 'union all' if not loop.first }}
        select x, {{ size }} as size from {{ rows }} inner join {{ sizes }} using (b) where b >= {{ first }} and b < {{ first + width }}
        {% endfor %}
    )
    group by x
{% endmacro %}


{% macro item_counts(rows, items, sizes, n_baskets) %}
-- Stands in for nprec_item_counts, and keeps the item's number.
select items.*, counts.n as n_x, counts.total_size - counts.n as meetings
from {{ items }} as items
inner join ({{ baskets_and_sizes(rows, sizes, 'size', n_baskets) }}) as counts on items.x = counts.x
{% endmacro %}


{% macro is_misnumbered(item_counts) %}
-- Whether repeats within baskets have put over 1% of the items far from their place by popularity.
select count(*) filter (n_rows > 2 * n_x and n_rows > 10) > count(*) / 100 from {{ item_counts }}
{% endmacro %}


{% macro renumbered(item_counts) %}
-- The items numbered again, by baskets rather than by rows.
select * replace (cast(row_number() over (order by n_x desc, x) - 1 as integer) as x)
from {{ item_counts }}
{% endmacro %}


{% macro basket_sizes(rows) %}
-- One row per basket number: its size.
select b, count(*) as size from {{ rows }} group by b
{% endmacro %}


{# Stands in for nprec_basket_sizes. #}
{% macro named_basket_sizes(sizes, baskets) %}
(select segment, basket, sizes.* from {{ sizes }} as sizes inner join {{ baskets }} using (b))
{% endmacro %}


{% macro basket_counts(baskets) %}
-- Stands in for nprec_basket_counts.
select segment, count(*) as n_baskets from {{ with_empty_baskets(baskets) }} group by segment
{% endmacro %}


{% macro rows_of_segment(basket_counts, place) %}
-- The rows of the segment that has this place among the segments.
select segment, basket, item{{ ', is_x, is_y' if has_sides() }}
from {{ basket_rows() }}
where segment = (select segment from {{ basket_counts }} order by segment limit 1 offset {{ place }})
{% endmacro %}


{% macro bands(item_counts, mask_size) %}
-- What the planner needs to know of each mask's worth of items, most popular first.
select sum(n_x), max(n_x), count(*)
from {{ item_counts }}
group by x // {{ mask_size }}
order by x // {{ mask_size }}
{% endmacro %}
