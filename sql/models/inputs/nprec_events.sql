{% if each_segment('#', ['users']) %}
-- One row per interaction that counts, with the segments of its user.
select
    {{ each_segment("coalesce(people.segment_#, '') as segment_#,\n    ", ['users']) -}}
    {{ event_details('events') }}events.basket as basket,
    events.item as item
from {{ ref('nprec_small_baskets') }} as events
left join {{ ref('nprec_user_segments') }} as people on events.user_id = people.user_key
{% else %}
select * from {{ ref('nprec_small_baskets') }}
{% endif %}
