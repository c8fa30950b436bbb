{% from 'duckdb/counting/keys.sql' import both_ways %}
{% set k = var('nprec_k') %}
-- The facts, with each item's floor raised to the k-th best key found for it so far.
select facts.* replace (greatest(facts.floor, best.keys[{{ k }}]) as floor)
from {{ facts }} as facts
left join (
    select x, max(key, {{ k }}) as keys
    {% if var('nprec_max_per_category') %}
    from (
        select pairs.x, unnest(max(pairs.key, {{ [var('nprec_max_per_category'), k] | min }})) as key
        from ({{ both_ways(kept) }}) as pairs
        inner join {{ facts }} as y on pairs.y = y.x
        group by pairs.x, coalesce(y.category_1, -1 - y.x)
    )
    {% else %}
    from ({{ both_ways(kept) }})
    {% endif %}
    group by x
) as best on facts.x = best.x
