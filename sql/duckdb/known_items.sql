-- One row per item that the source, the catalogue or the tags mention, with its title.
select
    cast(known.item as varchar) as item,
    {{ 'catalogue.label' if var('nprec_label') else 'null::varchar' }} as label
from (
    select item from {{ ref('nprec_rolled_up') }}
    {% if var('nprec_items') and not var('nprec_roll_up') %}
    union
    select item from {{ ref('nprec_catalogue') }}
    {% endif %}
    {% if var('nprec_tags') %}
    union
    select item from {{ ref('nprec_item_tags') }}
    {% endif %}
) as known
{% if var('nprec_label') %}
left join {{ ref('nprec_catalogue') }} as catalogue on known.item = catalogue.item
{% endif %}
group by all
