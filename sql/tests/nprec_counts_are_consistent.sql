{{ config(enabled=builds('related cart pairs matrix') != '') }}
-- Fails for a pair whose 2×2 table has a negative cell.
select item_x, item_y
from {{ ref('nprec_pair_table') }}
where n_xy > n_x or n_not_x_y < 0 or n_not_x_y > n_not_x
