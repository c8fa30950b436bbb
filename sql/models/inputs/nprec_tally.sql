{% set quantity = var('nprec_quantity') %}
-- One row: of the rows that were asked for, how many are used, and how many are left out and why.
select
    count(*) as loaded,
    count(case when reason = 1 then 1 end) as no_basket,
    count(case when reason = 2 then 1 end) as no_item,
    count(case when reason = 3 then 1 end) as returned,
    {% for role in ['rating', 'time'] if var('nprec_' ~ role) %}
    count(case when reason = 0 and the_{{ role }} is null then 1 end) as no_{{ role }},
    {% endfor %}
    count(case when reason = 0 then 1 end) as used
from (
    select
        {% if var('nprec_rating') %}
        {{ read_number(column_of('source_rows', var('nprec_rating'))) }} as the_rating,
        {% endif %}
        {% if var('nprec_time') %}
        {{ read_time(column_of('source_rows', var('nprec_time'))) }} as the_time,
        {% endif %}
        case
            when {{ basket_key('source_rows') }} is null then 1
            when {{ read_id(column_of('source_rows', var('nprec_item')), 'item') }} is null then 2
            {% if quantity %}
            when {{ read_number(column_of('source_rows', quantity)) }} <= 0 then 3
            {% endif %}
            else 0
        end as reason
    from (
        select * from {{ var('nprec_source') }}
        {% if var('nprec_where') %}
        where (
            {{ var('nprec_where') }}
        )
        {% endif %}
    ) as source_rows
) as reasons
