{{ config(enabled=each_segment('#', ['users']) != '') }}
{% set user_id = read_id(column_of('people', var('nprec_users_key') or var('nprec_user') or 'user_id'), 'user') %}
-- One row per user: the segments that they belong to.
select
    {% for name in var('nprec_segment') %}
    {% if segment_origin(name) == 'users' %}
    max({{ read_segment(column_of('people', segment_column(name))) }}) as segment_{{ loop.index }},
    {% endif %}
    {% endfor %}
    {{ user_id }} as user_key
from {{ var('nprec_users') }} as people
group by {{ user_id }}
