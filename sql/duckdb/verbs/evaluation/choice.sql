{% from 'duckdb/verbs/evaluation/standard_error.sql' import standard_error %}
{% set types = {'by': 'varchar', 'weight': 'varchar', 'min_count': 'integer', 'beats_chance': 'boolean'} %}
-- The grid, with one row recommended if any beats chance.
with grid as (
    {% for row in grid %}
    select
        {% for name, value in row.items() if name != 'hits' %}
        cast({{ 'null' if value is none else literal(value) }} as {{ types.get(name, 'double') }}) as {{ quoted(name) }},
        {% endfor %}
        {{ loop.index }} as position
    {{ '' if loop.last else 'union all' }}
    {% endfor %}
),

gains as not materialized (
    {% for row in grid %}
    select {{ loop.index }} as position, segment, basket, gain from {{ row['hits'] }}
    {{ '' if loop.last else 'union all' }}
    {% endfor %}
),

gaps as (
    -- Settings are compared on the same baskets, so most of the luck of the sample cancels out.
    select
        gains.position,
        round(avg(best.gain - gains.gain) - coalesce({{ standard_error('best.gain - gains.gain') }}, 0), 12) <= 0 as near_best
    from gains
    inner join gains as best on gains.basket = best.basket{{ and_same_segment('gains', 'best') }}
    where best.position = (select position from grid order by gain desc, position limit 1)
    group by gains.position
)

-- A lead in gain that is mere noise should not buy pairs that chance explains. Among settings that leave those
-- out, it should not cost hits in the tail. Elsewhere the tail cannot decide, since chance pairs hit it too.
select
    * exclude (position, is_preferred),
    beats_chance and row_number() over (
        order by beats_chance desc, is_preferred desc, if(is_preferred, tail_hit_rate, null) desc, gain desc, position
    ) = 1 as recommended
from (
    select
        *,
        near_best and list_contains({{ var('nprec_chance_measures') | list }}, "by") as is_preferred
    from grid
    inner join gaps using (position)
)
order by position
