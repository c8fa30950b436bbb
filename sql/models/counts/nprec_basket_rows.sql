{% if by_content() %}
select * from {{ ref('nprec_item_tags') }}
{% elif each_segment('#', ['items']) %}
-- One row per interaction and segment of its item.
select
    {{ each_segment("coalesce(products.segment_#, '') as segment_#,\n    ", ['items']) -}}
    {{ segments('events', ['source', 'users']) }}events.basket as basket,
    events.item as item
from {{ ref('nprec_events') }} as events
left join {{ ref('nprec_item_segments') }} as products on events.item = products.item
{% else %}
select * from {{ ref('nprec_events') }}
{% endif %}
