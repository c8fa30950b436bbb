{% set item = read_id(column_of('source_rows', var('nprec_item')), 'item') %}
-- One row per source row that has a basket and an item, under the names used from here on.
select
    {% for name in var('nprec_segment') %}
    {% if segment_origin(name) == 'source' %}
    {{ read_segment(column_of('source_rows', name)) }} as segment_{{ loop.index }},
    {% endif %}
    {% endfor %}
    {% if var('nprec_user') %}
    {{ read_id(column_of('source_rows', var('nprec_user')), 'user') }} as user_id,
    {% endif %}
    {% if var('nprec_rating') %}
    {{ read_number(column_of('source_rows', var('nprec_rating'))) }} as rating,
    {% endif %}
    {% if var('nprec_time') %}
    {{ read_time(column_of('source_rows', var('nprec_time'))) }} as event_time,
    {% endif %}
    {{ basket_key('source_rows') }} as basket,
    {{ item }} as item
from {{ ref('nprec_source_rows') }} as source_rows
where
    {{ basket_key('source_rows') }} is not null
    and {{ item }} is not null
