{% if var('nprec_max_basket_size') %}
-- The interactions of the baskets that are within the size limit.
select * from {{ ref('nprec_rolled_up') }}
where basket not in (select too_large.basket from {{ ref('nprec_large_baskets') }} as too_large)
{% else %}
select * from {{ ref('nprec_rolled_up') }}
{% endif %}
