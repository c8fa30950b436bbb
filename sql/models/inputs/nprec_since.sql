{% set since = var('nprec_since') %}
{% if since is number %}
-- The interactions of the last {{ since }} days, counted back from the last event.
select * from {{ ref('nprec_until') }}
where event_time > (
    select max(earlier.event_time) - 86400 * {{ as_double(since) }}
    from {{ ref('nprec_until') }} as earlier
)
{% elif since %}
-- The interactions from the start of the period.
select * from {{ ref('nprec_until') }}
where event_time >= {{ epoch_seconds(literal(since)) }}
{% else %}
select * from {{ ref('nprec_until') }}
{% endif %}
