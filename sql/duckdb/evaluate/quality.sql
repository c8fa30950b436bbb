-- Each item of a held-out basket is a seed and each other one a target. Every basket weighs the same.
with lists as materialized (
    select {{ segment_keys() }}item_x, item_y, list_rank, n_y from ({{ lists }})
),

hits as (
    select
        {{ segments('seeds') }}seeds.basket,
        count(*) as hits,
        count(*) filter (targets.is_tail) as tail_hits,
        sum(1 / lists.list_rank) as reciprocal_ranks
    from {{ targets }} as seeds
    inner join lists on seeds.item = lists.item_x{{ same_segments('seeds', 'lists') }}
    inner join {{ targets }} as targets
        on seeds.basket = targets.basket and lists.item_y = targets.item{{ same_segments('seeds', 'targets') }}
    group by all
),

baskets as (
    select
        coalesce(hits.hits, 0) / (sizes.size * (sizes.size - 1)) as hit_share,
        coalesce(hits.tail_hits, 0) / (sizes.size * (sizes.size - 1)) as tail_hit_share,
        coalesce(hits.reciprocal_ranks, 0) / (sizes.size * (sizes.size - 1)) as reciprocal_rank,
        sizes.tail_size / sizes.size as tail_share
    from (
        select {{ segment_keys() }}basket, count(*) as size, count(*) filter (is_tail) as tail_size
        from {{ targets }}
        group by all
    ) as sizes
    left join hits on sizes.basket = hits.basket{{ same_segments('sizes', 'hits') }}
)

-- Rounding hides the order in which threads added the shares.
select
    round(avg(hit_share), 12) as hit_rate,
    round(stddev_samp(hit_share) / sqrt(count(*)), 12) as hit_rate_se,
    round(sum(tail_hit_share) / nullif(sum(tail_share), 0), 12) as tail_hit_rate,
    round(stddev_samp(tail_hit_share) * sqrt(count(*)) / nullif(sum(tail_share), 0), 12) as tail_hit_rate_se,
    round(avg(reciprocal_rank), 12) as mrr,
    (select count(distinct item_y) from lists) / (select count(distinct item) from {{ ref('nprec_items') }}) as coverage,
    (
        select round(avg(lists.n_y / totals.n_baskets), 12)
        from lists
        inner join {{ ref('nprec_basket_counts') }} as totals on true{{ same_segments('lists', 'totals') }}
    ) as popularity
from baskets
