-- The spread of basket sizes, and the share of rows that the most popular items hold.
select *
from (
    select
        min(size) as smallest,
        quantile_disc(size, 0.5) as median,
        avg(size) as mean,
        quantile_disc(size, 0.9) as p90,
        quantile_disc(size, 0.99) as p99,
        avg(cast(size = 1 as integer)) as single
    from (select count(*) as size from {{ rows }} group by b)
)
cross join (
    select
        count(*) as n_items,
        sum(n_x) filter (place <= 10) / sum(n_x) as top_ten,
        sum(n_x) filter (place <= ceil(n_items / 100)) / sum(n_x) as top_percent,
        any_value(cast(item as varchar)) filter (place = 1) as best_item,
        max(n_x) / {{ n_baskets }} as best_share
    from (
        select
            *,
            row_number() over (order by n_x desc, {{ id_order('item') }}) as place,
            count(*) over () as n_items
        from {{ item_counts }}
    )
)
