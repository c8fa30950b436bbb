{% set until = var('nprec_until') %}
{% if until %}
-- The interactions up to the end of the period. A date includes the whole of its day.
select * from {{ ref('nprec_interactions') }}
{% if until | string | length == 10 %}
where event_time < {{ epoch_seconds(literal(until)) }} + 86400
{% else %}
where event_time <= {{ epoch_seconds(literal(until)) }}
{% endif %}
{% else %}
select * from {{ ref('nprec_interactions') }}
{% endif %}
