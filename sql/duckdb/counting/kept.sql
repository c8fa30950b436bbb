{# The table of kept pairs holds each pair once, with the key that ranks it in x's list (forward) and
   in y's (backward). A key is null where that list has no use for the pair. #}

{% macro no_pairs() %}
select
    cast(null as integer) as x,
    cast(null as integer) as y,
    cast(null as integer) as n_xy{{ and_weight('cast(null as bigint)') }},
    cast(null as double) as forward,
    cast(null as double) as backward
where false
{% endmacro %}


{# The kept pairs, once for each list that they are wanted in. #}
{% macro both_ways(kept) -%}
    select * exclude (forward, backward), forward as key from {{ kept }} where forward is not null
    union all
    select * exclude (forward, backward) replace (y as x, x as y), backward from {{ kept }} where backward is not null
{%- endmacro %}


{% macro with_ids(kept, items) %}
-- One row per ordered pair that was kept, as the models name its columns.
select
    x.segment,
    x.item as item_x,
    y.item as item_y,
    cast(pairs.n_xy as bigint) as n_xy{{ and_weight('pairs.weight') }}
from ({{ both_ways(kept) }}) as pairs
inner join {{ items }} as x on pairs.x = x.x
inner join {{ items }} as y on pairs.y = y.x
{% endmacro %}


{# Pairs that were counted from the y side. #}
{% macro turned(counts) %}
select * replace (y as x, x as y) from (
{{ counts }}
)
{% endmacro %}


{# An eighth of the pairs, or the rest. Choosing from the eighth first sets floors for the rest. #}
{% macro part_of(kept, least, is_sample) %}
select x, y, n_xy{{ and_weight('weight') }} from {{ kept }}
where n_xy >= {{ least }} and (x + y) % 8 {{ '=' if is_sample else '<>' }} 0
{% endmacro %}


{% macro count_at(kept, rank) %}
select max(n_xy, {{ rank }})[-1] from {{ kept }}
{% endmacro %}


{% macro drop_below(kept, least) %}
delete from {{ kept }} where n_xy < {{ least }}
{% endmacro %}
