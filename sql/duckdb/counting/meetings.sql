{# For single_meetings.sql: the places of the items in `placed` that each of `seekers` met, once for each basket. #}

{% macro with_few(rows, seekers, placed) %}
    select x, place
    from (select x, b from {{ rows }} inner join {{ seekers }} using (x))
    inner join ({{ placed_rows(rows, placed) }}) using (b)
    where x <> y
{% endmacro %}


{# Only a basket's first k + 1 places can matter, which spares a large basket most of its pairs. #}
{% macro with_all(rows, seekers, placed) %}
    with own as materialized (select x, b from {{ rows }} inner join {{ seekers }} using (x)),

    mates as materialized (select * from ({{ placed_rows(rows, placed) }}) semi join own using (b)),

    large_baskets as (
        select b, min(place, {{ var('nprec_k') + 1 }})[-1] as last_place
        from mates
        semi join (select b from mates group by b having count(*) > {{ 3 * var('nprec_k') }}) using (b)
        group by b
    )

    select x, place
    from (select * from mates left join large_baskets using (b) where place <= coalesce(last_place, place))
    inner join own using (b)
    where x <> y
{% endmacro %}


{% macro placed_rows(rows, placed) -%}
    select x as y, b, place from {{ rows }} inner join (select x, place from {{ placed }}) using (x)
{%- endmacro %}
