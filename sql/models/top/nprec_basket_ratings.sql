{% if var('nprec_distinct_rows') %}
select * from {{ ref('nprec_latest_ratings') }}
{% else %}
-- One row per basket and item{{ ', with one rating' if var('nprec_rating') else '' }}.
select
    {{ segments('events', ['source', 'users']) }}events.basket as basket,
    {% if var('nprec_min_users') %}
    min(events.user_id) as user_id,
    {% endif %}
    {% if var('nprec_rating') %}
    avg(events.rating) as rating,
    {% endif %}
    {% if var('nprec_time') %}
    max(events.event_time) as event_time,
    {% endif %}
    events.item as item
from {{ ref('nprec_latest_ratings') }} as events
group by {{ segment_keys('events', ['source', 'users']) }}events.basket, events.item
{% endif %}
