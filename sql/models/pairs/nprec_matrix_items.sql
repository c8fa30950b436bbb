{{ config(enabled=builds('matrix') != '') }}
{% set conditions %}
    {{ is_one_of('items.item', var('nprec_seeds')) if var('nprec_seeds') else '' }}
    {{ 'items.n_x >= ' ~ var('nprec_min_item_count') if var('nprec_min_item_count') else '' }}
{% endset %}
-- One row per item of the matrix, with its position along either side.
select
    {{ shown_id('items.item') }} as item_x,
    row_number() over (order by {{ id_order('items.item') }}) as {{ quoted('position') }}
from {{ ref('nprec_items') }} as items
{{- where_all(conditions) }}
order by {{ id_order('items.item') }}
