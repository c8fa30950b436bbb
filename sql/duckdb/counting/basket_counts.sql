-- Stands in for nprec_basket_counts.
select {{ segment_keys() }}count(*) as n_baskets
from {{ baskets }}
group by all
