{# Counts the sets of three and more items, a size at a time. A level is a table of the frequent sets of one
   size: an id, the id of the parent that lacks its last item, its items x_1, x_2..., and its count n. #}

{% macro pair_level(pairs) %}
-- The frequent pairs, each once.
select
    cast(row_number() over (order by a.x, b.x) as integer) as id,
    cast(a.x as integer) as parent,
    2 as size,
    cast(a.x as integer) as x_1,
    cast(b.x as integer) as x_2,
    pairs.n_xy as n,
    a.min_count
from {{ pairs }} as pairs
inner join {{ ref('nprec_set_items') }} as a on pairs.item_x = a.item{{ and_same_segment('pairs', 'a') }}
inner join {{ ref('nprec_set_items') }} as b on pairs.item_y = b.item{{ and_same_segment('pairs', 'b') }}
where a.x < b.x and pairs.n_xy >= a.min_count
{% endmacro %}


{% macro growing_pairs(level, items) %}
-- The pairs that share their first item with another, under the items' numbers in the sorted rows.
select pairs.id, pairs.parent, pairs.n, pairs.min_count, a.n_x, a.number as x, b.number as y
from (select * from {{ level }} qualify count(*) over (partition by parent) > 1) as pairs
{% for side in ['a', 'b'] %}
inner join (
    select members.x, members.n_x, numbers.x as number
    from {{ ref('nprec_set_items') }} as members
    inner join {{ items }} as numbers on members.item = numbers.item{{ and_same_segment('members', 'numbers') }}
) as {{ side }} on pairs.x_{{ loop.index }} = {{ side }}.x
{% endfor %}
{% endmacro %}


{% macro meetings_per_word(pairs) %}
-- About how many meetings of two pairs in a basket one meeting of two words of 64 baskets would replace.
select coalesce(sum(meetings) / sum(words), 0)
from (
    select sum(n) ** 2 / min(n_x) as meetings, count(*) ** 2 * ceil(min(n_x) / 64) as words
    from {{ pairs }}
    group by parent
)
{% endmacro %}


{% macro pair_words(pairs, rows) %}
-- One row per pair and word: a bit for each basket that holds it. The rows are sorted by item, so 64 in a
-- run are baskets of the pair's first item, and its words are as full as they can be.
with partners as materialized (
    -- Each second item is a bit in one of a basket's masks.
    select id, parent, x, y, place // 63 as mask, cast(1 as bigint) << (place % 63) as y_bit
    from (select *, dense_rank() over (order by y) - 1 as place from {{ pairs }})
),

held as (
    select b, mask, bit_or(y_bit) as ys
    from {{ rows }}
    inner join (select distinct y as x, mask, y_bit from partners) using (x)
    group by b, mask
),

hits as (
    select x, mask, ys, place >> 6 as run, cast(1 as ubigint) << cast(place & 63 as ubigint) as basket_bit
    from (select x, b, rowid as place from {{ rows }})
    inner join (select x, mask, bit_or(y_bit) as wanted from partners group by x, mask) using (x)
    inner join held using (b, mask)
    where ys & wanted <> 0
    offset 0
)

select id, cast(parent as bigint) * {{ 2 ** 32 }} + run as slot, bit_or(basket_bit) as bits
from hits
inner join partners using (x, mask)
where ys & y_bit <> 0
group by all
{% endmacro %}


{# A job's share of the words. Sets meet only those with the same parent. #}
{% macro share_of_words(words, job, n_jobs) -%}
    (select * from {{ words }} where (slot >> 32) % {{ n_jobs }} = {{ job }})
{%- endmacro %}


{% macro counts(level, words) %}
-- One row per frequent set that is one item larger, as the two sets that make it. Those have one parent, and share the
-- baskets whose bits are in the words of both.
select counts.*
from (
    select a, b, cast(sum(bit_count(bits)) as bigint) as n
    from (
        select a.id as a, b.id as b, a.bits & b.bits as bits
        from {{ words }} as a
        inner join {{ words }} as b on a.slot = b.slot
        where a.id < b.id
        offset 0
    )
    where bits <> 0
    group by a, b
) as counts
inner join {{ level }} as sets on counts.a = sets.id
where counts.n >= sets.min_count
{% endmacro %}


{% macro next_level(level, counts, size) %}
select
    cast(row_number() over (order by a.id, b.id) as integer) as id,
    a.id as parent,
    b.id as sibling,
    {{ size }} as size,
    {{ each_place('a.x_@', size - 1) }},
    b.x_{{ size - 1 }} as x_{{ size }},
    counts.n,
    a.min_count
from ({{ counts }}) as counts
inner join {{ level }} as a on counts.a = a.id
inner join {{ level }} as b on counts.b = b.id
{% endmacro %}


{% macro next_words(level, words) %}
-- The words of a level's sets, from those of the level before.
select sets.id, cast(sets.parent as bigint) * {{ 2 ** 32 }} + (a.slot & {{ 2 ** 32 - 1 }}) as slot, a.bits & b.bits as bits
from {{ level }} as sets
inner join {{ words }} as a on sets.parent = a.id
inner join {{ words }} as b on sets.sibling = b.id and a.slot = b.slot
where a.bits & b.bits <> 0
{% endmacro %}


{% macro every_level(levels) %}
-- Stands in for nprec_set_counts.
select size, {{ each_place('cast(coalesce(x_@, 0) as integer) as x_@') }}, cast(n as bigint) as n
from (
    select 1 as size, x as x_1, n_x as n from {{ ref('nprec_set_items') }}
    {% for level in levels %}
    union all by name
    select * from {{ level }}
    {% endfor %}
)
{% endmacro %}
