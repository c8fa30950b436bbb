{{ config(materialized='table', enabled=builds('top') != '') }}
{% set keys = segment_keys('events', ['source', 'users']) ~ 'events.item' %}
{% set age = '(clock.last_event - events.event_time)' %}
{% set decays = var('nprec_half_life') %}
{% set weight = decay('(events.last_rated - events.event_time)') if decays else none %}
{% set window = '86400 * ' ~ as_double(var('nprec_window')) %}
-- One row per item: what its baskets add up to.
{% if decays or var('nprec_rating') %}
-- Sums are in units of 1/{{ units_in_one() }}, so that the order of the rows cannot change them.
{% endif %}
select
    {{ segments('events', ['source', 'users']) }}events.item as item,
    {% if var('nprec_min_users') %}
    {{ distinct_users('events.user_id') }} as n_users,
    {% endif %}
    {% if var('nprec_rating') %}
    count(events.rating) as n_ratings,
    {% if decays %}
    -- Weighed from the item's own last rating, so that an old item's mean keeps its precision.
    coalesce({{ sum_in_units('events.rating * ' ~ weight) }}, 0) as rating_sum,
    {{ sum_in_units('case when events.rating is null then 0 else ' ~ weight ~ ' end') }} as rating_weight,
    max({{ decay('(clock.last_event - events.last_rated)') }}) as freshness,
    {% else %}
    coalesce({{ sum_in_units('events.rating') }}, 0) as rating_sum,
    {{ as_double('count(events.rating)') }} * {{ units_in_one() }} as rating_weight,
    {% endif %}
    {% endif %}
    {% if decays %}
    {{ sum_in_units(decay(age)) }} as basket_weight,
    {% endif %}
    {% if top_measure() == 'trending' %}
    count(case when {{ age }} < {{ window }} then 1 end) as n_recent,
    count(case when {{ age }} >= {{ window }} and {{ age }} < 2 * {{ window }} then 1 end) as n_before,
    {% endif %}
    count(*) as n_x
{% if decays and var('nprec_rating') %}
from (
    select
        events.*,
        max(case when events.rating is not null then events.event_time end) over (partition by {{ keys }}) as last_rated
    from {{ ref('nprec_basket_ratings') }} as events
) as events
{% else %}
from {{ ref('nprec_basket_ratings') }} as events
{% endif %}
{% if decays or top_measure() == 'trending' %}
cross join (select max(dated.event_time) as last_event from {{ ref('nprec_events') }} as dated) as clock
{% endif %}
group by {{ keys }}
