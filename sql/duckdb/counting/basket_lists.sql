{% from 'duckdb/counting/numbering.sql' import list_of, rows_to_list %}
-- One row per basket: the less popular items that it holds, if they can meet any.
select
    b,
    {% if min_users %}
    any_value(owner) as owner,
    {% endif %}
    {% if is_weighted() %}
    any_value(weight) as weight,
    {% endif %}
    {{ list_of('x', way.by_basket) }} as items
from {{ rows_to_list(way.by_basket) }}
{% if is_weighted() %}
inner join (select b, weight from {{ baskets }} inner join {{ ref('nprec_basket_weights') }} using (segment, basket)) using (b)
{% endif %}
{% if min_users %}
inner join (
    -- A basket with no user is a user of its own.
    select b, dense_rank() over (order by user_id) as owner
    from {{ baskets }}
    inner join {{ ref('nprec_basket_users') }} using (basket)
) using (b)
{% endif %}
where x >= {{ first_item }} and x < {{ partners_end }}
group by b
{{ '' if has_sides() else 'having count(*) > 1' }}
