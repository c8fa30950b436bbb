{{ config(enabled=var('nprec_seeds') != []) }}
{% set item = read_id(column_of('attributes', var('nprec_item')), 'item') %}
{% if var('nprec_roll_up') %}
{% set places = [(ref('nprec_catalogue'), 'attributes.item_group')] %}
{% else %}
{% set places = [(var('nprec_source'), item)]
    + ([(var('nprec_items'), catalogue_key('attributes'))] if var('nprec_items') else [])
    + ([(ref('nprec_item_tags'), 'attributes.item')] if var('nprec_tags') else []) %}
{% endif %}
-- Those of the items asked about that any input mentions.
{% for table, id in places %}
{{ ids_found(table, id, var('nprec_seeds')) }}
{{ '' if loop.last else 'union all' }}
{% endfor %}
