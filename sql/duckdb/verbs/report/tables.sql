{# The results of other verbs, each in one shape whatever the options. #}

{# A result with the title of each row's segment, such as "age: 65+". Its segments are its first columns. #}
{% macro titled(result) -%}
(
    select
        {% if var('nprec_segment') %}
        concat_ws(
            ', '
            {% call(alias, column) each_segment() %}
            , {{ literal(column ~ ': ') }} || coalesce(cast(nprec_{{ alias }} as varchar), '(none)')
            {% endcall %}
        ) as nprec_title,
        {% else %}
        'All' as nprec_title,
        {% endif %}
        *
    from ({{ result }}) as result ({% call(alias, column) each_segment() %}nprec_{{ alias }}, {% endcall %}nprec_first)
)
{%- endmacro %}


{% macro top(result) %}
-- One row per segment and item. An item is lucky if it has one of the best means, from the fewest ratings.
select
    nprec_title as segment,
    cast(nprec_first as varchar) as item,
    {{ 'label' if var('nprec_label') else 'cast(null as varchar) as label' }},
    rank,
    count,
    {% if var('nprec_rating') %}
    n_ratings,
    mean,
    damped_mean,
    row_number() over (partition by nprec_title order by mean desc nulls last, n_ratings, rank) <= 3 as is_lucky
    {% else %}
    cast(null as bigint) as n_ratings,
    cast(null as double) as mean,
    cast(null as double) as damped_mean,
    false as is_lucky
    {% endif %}
from {{ titled(result) }}
{% endmacro %}


{% macro lists(result, columns) %}
{% set totals %}
select {{ shown_segments() }}totals.n_baskets from {{ ref('nprec_basket_counts') }} as totals{{ segment_join('totals') }}
{% endset %}
-- One row per entry of a list, with how common y is in the baskets with x, and in the others.
select
    *,
    {{ measure('confidence') }} as with_x,
    {{ confidence_without_x('entries') }} as without_x
from (
    select
        lists.nprec_title as segment,
        cast(lists.nprec_first as varchar) as item_x,
        cast(lists.item_y as varchar) as item_y,
        {% for name in ['label_x', 'label_y', 'verdict', 'source'] %}
        {{ 'lists.' ~ name if name in columns else 'cast(null as varchar)' }} as {{ name }},
        {% endfor %}
        {{ 'lists.expected' if 'expected' in columns else 'cast(null as double)' }} as expected,
        lists.rank,
        lists.score,
        lists.n_xy,
        lists.n_x,
        lists.n_y,
        totals.nprec_first as n_baskets
    from {{ titled(result) }} as lists
    inner join {{ titled(totals) }} as totals on lists.nprec_title = totals.nprec_title
) as entries
{% endmacro %}


{% macro items(sold, lists) %}
-- The items of the page, most popular first. The page refers to them by place.
select
    row_number() over (order by rank nulls last, length(item), item) - 1 as place,
    item,
    coalesce(label, item) as title,
    count(*) over (partition by lower(title)) > 1 as shares_title,
    if(shares_title, title || ' [' || item || ']', title) as name,
    coalesce(count, 0) as n_x,
    count / (select n_baskets from {{ ref('nprec_basket_counts') }}) as share,
    n_ratings,
    mean,
    damped_mean
from (
    select * from {{ sold }}
    union all by name
    -- Fallbacks, tags and pins list items that have never sold.
    select distinct item, label
    from (select unnest([item_x, item_y]) as item, unnest([label_x, label_y]) as label from {{ lists }})
    anti join {{ sold }} using (item)
)
{% endmacro %}


{% macro shown_top(top, items, k, most_segments) %}
-- The top list of each of the largest segments, and after it the lucky items that missed it.
select
    top.segment,
    list({
        'place': items.place,
        'name': items.name,
        'rank': top.rank,
        'count': top.count,
        'n_ratings': top.n_ratings,
        'mean': top.mean,
        'damped_mean': top.damped_mean
    } order by top.rank) as entries,
    count(*) over () as n_segments
from {{ top }} as top
inner join {{ items }} as items on top.item = items.item
where top.rank <= {{ k }} or (top.is_lucky and top.mean is not null)
group by top.segment
order by max(top.count) desc, top.segment
limit {{ most_segments }}
{% endmacro %}


{% macro bundles(found, items, k, min_count, min_support) %}
-- The best bundles of each size, the larger first.
select
    list(
        {'id': items.item, 'title': items.title, 'sharesTitle': items.shares_title}
        order by list_position(bundles.ids, items.item)
    ) as members,
    bundles.count as together,
    if(bundles.expected < 1, 0, round(bundles.expected)) as expected
from (
    select
        *,
        [{{ each_place('cast(items_@ as varchar)', var('nprec_max_size')) }}] as ids
    from {{ found }}
    where count >= {{ min_count }} and {{ at_least('support', min_support) }}
    qualify row_number() over (partition by size order by rank, size) <= {{ k }}
) as bundles
inner join {{ items }} as items on list_contains(bundles.ids, items.item)
group by bundles.size, bundles.rank, bundles.count, bundles.expected
order by bundles.size desc, bundles.rank
{% endmacro %}


{% macro period() %}
select
    cast(cast(to_timestamp(min(event_time)) as date) as varchar),
    cast(cast(to_timestamp({{ latest_time('event_time') }}) as date) as varchar)
from {{ ref('nprec_events') }}
{% endmacro %}
