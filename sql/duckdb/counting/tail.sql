{% set end_y = partners_end if has_sides() else job.end_item %}
{% set y_bits = end_y.bit_length() %}
{# Keys of 32 bits are hashed a sixth faster. #}
{% set key = 'uinteger' if (job.end_item - job.first_item).bit_length() + y_bits <= short_key_bits else 'ubigint' %}
{% set carried %}{{ ', owner' if min_users }}{{ and_weight() }}{% endset %}
{% set total_weight = and_weight('cast(sum(weight) as bigint)') %}
{% set high_bits = 'cast(x - %d as %s) * %d as high_bits' % (job.first_item, key, 2 ** y_bits) %}
{% set lists %}
    select * {{ 'replace (list_filter(items, lambda y: y < %d) as items)' % end_y if end_y < partners_end }}
    from {{ basket_lists }}
{% endset %}
{% macro meetings_of(rows_with_lists) %}
    select high_bits | cast(y as {{ key }}) as pair{{ carried }}
    from (select x, high_bits, unnest(items) as y{{ carried }} from {{ rows_with_lists }})
    where y {{ '<>' if has_sides() else '<' }} x
{% endmacro %}
{% macro counts_of(meetings) %}
    {% if min_users %}
    select pair, cast(sum(n_xy) as integer) as n_xy{{ total_weight }}
    from (select pair, count(*) as n_xy{{ total_weight }} from {{ meetings }} group by pair, owner)
    group by pair
    having count(*) >= {{ min_users }} and sum(n_xy) >= {{ least }}
    {% else %}
    select pair, cast(count(*) as integer) as n_xy{{ total_weight }}
    from {{ meetings }}
    group by pair
    having count(*) >= {{ least }}
    {% endif %}
{% endmacro %}
-- The counts of some less popular items x with the {{ 'other such' if has_sides() else 'more popular' }} items y in their baskets.
{% if job.buckets %}
-- Several pairs share a bucket, and buckets are counted in an array. A pair met no more often than its bucket was hit,
-- so only the pairs in the few crowded buckets are hashed.
with rows_with_lists as (
    select *, {{ high_bits }}
    from (select unnest(items) as x, * from ({{ lists }}))
    where x >= {{ job.first_item }}
    offset 0
),

meetings as materialized (
    select *, pair % cast({{ job.buckets }} as {{ key }}) as bucket from ({{ meetings_of('rows_with_lists') }})
),

crowded as (
    select bucket from meetings group by bucket having count(*) >= {{ least }}
),

counted as (
    {{ counts_of('meetings inner join crowded using (bucket)') }}
)
{% else %}
-- The loop takes a block of items at a time, so that its hash table stays in the CPU's cache.
with recursive blocks as materialized (
    select cast(row_number() over () as integer) as block, xs, bs
    from (
        select list(cells.x) as xs, list(cells.b) as bs
        from {{ rows }} as cells
        inner join {{ blocks }} as starts on cells.x = starts.x
        where cells.x >= {{ job.first_item }} and cells.x < {{ job.end_item }}
        group by starts.block
    )
),

counted (next_block, pair, n_xy{{ and_weight() }}) as (
    select 1, cast(null as {{ key }}), cast(null as integer){{ and_weight('cast(null as bigint)') }}
    union all
    (
        with turn as materialized (
            select xs, bs, next_block
            from counted
            inner join blocks on counted.next_block = blocks.block
        ),

        rows_with_lists as (
            select *
            from (select x, b, {{ high_bits }} from (select unnest(xs) as x, unnest(bs) as b from turn) offset 0)
            inner join ({{ lists }}) using (b)
        ),

        meetings as ({{ meetings_of('rows_with_lists') }})

        select next_block + 1, null, null{{ and_weight('null') }} from turn
        union all
        select null, * from ({{ counts_of('meetings') }})
    )
)
{% endif %}

select
    cast(pair >> {{ y_bits }} as integer) + {{ job.first_item }} as x,
    cast(pair & {{ 2 ** y_bits - 1 }} as integer) as y,
    n_xy{{ and_weight() }}
from counted
where pair is not null
