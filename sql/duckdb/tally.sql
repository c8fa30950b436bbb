-- How many rows are used, and how many are left out for each reason.
select
    count(*) as loaded,
    count(*) filter (reason = 1) as no_basket,
    count(*) filter (reason = 2) as no_item,
    count(*) filter (reason = 3) as returns,
    {% for role in optional %}
    count(*) filter (reason is null and nprec_{{ role }} is null) as no_{{ role }},
    {% endfor %}
    count(*) - count(reason) as used
from (
    select *, case
        when {{ basket | join(' is null or ') }} is null then 1
        when nprec_item is null then 2
        {% if has_quantity %}
        when nprec_quantity <= 0 then 3
        {% endif %}
    end as reason
    from {{ table }}
)
