{# Small selects over the models, from which every backend says the same things. #}

{% macro all_rows(relation) -%}
    select * from {{ relation }}
{%- endmacro %}


{% macro row_count(relation) -%}
    select count(*) as n_rows from {{ relation }}
{%- endmacro %}


{% macro rows_in(model) -%}
    {{ row_count(ref(model)) }}
{%- endmacro %}


{# The items of a model: all of them, or those of `ids` that it has. #}
{% macro items_in(model, ids=none) -%}
    select distinct {{ as_text('items.item') }} as item_id
    from {{ by_variant(model) }} as items
    {{ 'where ' ~ is_one_of('items.item', ids) if ids else '' }}
{%- endmacro %}


{% macro undecided_rows() -%}
    {{ row_count(source_lines()) }}
    where (
        {{ var('nprec_where') }}
    ) is null
{%- endmacro %}


{% macro catalogued_items() -%}
    select count(*) as n_items, count(known.is_known) as n_matched
    from (select distinct item from {{ ref('nprec_source_rows') }} {{ where_all('item is not null\n' ~ reported_condition()) }}) as sold
    left join (
        select distinct {{ catalogue_key('attributes') }} as known_item, {{ as_text("'yes'") }} as is_known
        from {{ catalogue_table() }} as attributes
    ) as known on sold.item = known.known_item
{%- endmacro %}


{% macro any_repeat() -%}
    select basket from {{ ref('nprec_events') }} group by basket, item having count(*) > 1 limit 1
{%- endmacro %}


{# Counting every pair takes a step for each ordered pair in each basket. #}
{% macro counting_cost() -%}
    select
        count(*) as n_baskets,
        coalesce(sum(size), 0) as n_rows,
        coalesce(sum({{ 'size_x * size_y' if has_sides() else 'size * size' }}), 0) as cost,
        coalesce(max(size), 0) as largest
    from {{ ref('nprec_basket_sizes') }}
{%- endmacro %}


{% macro largest_baskets() -%}
    select basket, size from {{ ref('nprec_basket_sizes') }} order by size desc, basket limit 3
{%- endmacro %}


{% macro baskets_by_size() -%}
    select size, count(*) as n_baskets from {{ ref('nprec_basket_sizes') }} group by size
{%- endmacro %}


{# How many lists were asked for, and the fewest baskets behind any. #}
{% macro list_scope() -%}
    select count(*) as n_items, count(distinct items.segment) as n_segments, coalesce(min(totals.n_baskets), 0) as n_baskets
    from {{ by_variant('nprec_items') }} as items
    inner join {{ ref('nprec_basket_counts') }} as totals on items.segment = totals.segment
    {{ 'where ' ~ is_one_of('items.item', var('nprec_seeds')) if var('nprec_seeds') else 'where items.n_x > 0' if has_sides() and not var('nprec_family') else '' }}
{%- endmacro %}


{% macro full_lists(result, k) -%}
    {{ row_count(result) }} where {{ quoted('rank') }} = {{ k }}
{%- endmacro %}


{% macro list_entries() -%}
    select segment, item_x, item_y, list_rank, n_y from {{ related_lists() }}
{%- endmacro %}


{% macro item_popularity() -%}
    select {{ as_text('counts.item') }} as item_id, counts.n_x as n_x from {{ ref('nprec_item_counts') }} as counts
{%- endmacro %}


{# One row per item: the count of the first pair in its list. #}
{% macro items_with_best_counts() -%}
    select {{ as_integer('best.n_xy') }} as n_xy
    from {{ ref('nprec_items') }} as items
    left join {{ ref('nprec_ranked') }} as best on items.item = best.item_x
{%- endmacro %}


{% macro event_types() -%}
    select event_type, count(*) as n_rows from {{ ref('nprec_interactions') }} group by event_type
    order by count(*) desc, coalesce(event_type, '')
    limit 1000
{%- endmacro %}
