{% from 'duckdb/verbs/evaluation/standard_error.sql' import standard_error %}
-- Every basket weighs the same. Rounding hides the order in which threads added them.
select
    round(avg(hits.gain), 12) as gain,
    round(avg(hits.hit_share), 12) as hit_rate,
    round({{ standard_error('hits.hit_share') }}, 12) as hit_rate_se,
    round(sum(hits.tail_hit_share) / nullif(sum(hits.tail_share), 0), 12) as tail_hit_rate,
    round(avg(hits.reciprocal_rank), 12) as mrr,
    (select count(distinct item_y) from {{ lists }})
    / (select count(distinct item) from {{ ref('nprec_items') }}) as coverage,
    (
        select round(avg(lists.n_y / totals.n_baskets), 12)
        from {{ lists }} as lists
        inner join {{ ref('nprec_basket_counts') }} as totals on lists.segment = totals.segment
    ) as popularity,
    -- The gain is three standard errors above nothing.
    coalesce(avg(hits.gain) > 3 * {{ standard_error('hits.gain') }}, false) as beats_chance
from {{ hits }} as hits
