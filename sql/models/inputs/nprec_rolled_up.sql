{% if var('nprec_roll_up') %}
-- The interactions, with each item replaced by its group in the catalogue.
select
    {{ event_details('events') }}events.basket as basket,
    catalogue.item_group as item
from {{ ref('nprec_since') }} as events
inner join {{ ref('nprec_catalogue') }} as catalogue on events.item = catalogue.item
where catalogue.item_group is not null
{% else %}
select * from {{ ref('nprec_since') }}
{% endif %}
