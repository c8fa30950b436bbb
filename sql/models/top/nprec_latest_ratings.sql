{% if var('nprec_rating') and var('nprec_time') and not var('nprec_roll_up') and not var('nprec_distinct_rows') %}
{% set keys = segment_keys('events', ['source', 'users']) ~ 'events.basket, events.item' %}
-- The interactions, with a rating only on the latest rated row of each basket and item.
select
    {{ segments('events', ['source', 'users']) }}events.basket as basket,
    events.item as item,
    {% if var('nprec_user') %}
    events.user_id as user_id,
    {% endif %}
    events.event_time as event_time,
    case
        when rank() over (
            partition by {{ keys }}
            order by case when events.rating is null then 1 else 0 end, events.event_time {{ descending() }}
        ) = 1 then events.rating
    end as rating
from {{ ref('nprec_events') }} as events
{% else %}
select * from {{ ref('nprec_events') }}
{% endif %}
