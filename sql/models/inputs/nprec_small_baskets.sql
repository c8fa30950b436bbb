{% if var('nprec_max_basket_size') %}
-- The interactions of the baskets that are within the size limit.
select * from {{ ref('nprec_rolled_up') }}
where basket in (
    select sized.basket
    from {{ ref('nprec_rolled_up') }} as sized
    group by sized.basket
    having count(distinct sized.item) <= {{ var('nprec_max_basket_size') }}
)
{% else %}
select * from {{ ref('nprec_rolled_up') }}
{% endif %}
