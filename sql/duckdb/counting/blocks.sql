-- One row per less popular item: its block. With one side, an item pairs only with those before it, so the pairs
-- up to an item grow as the square of the rows up to it.
select
    x,
    cast(floor({{ n_blocks }} * pow(sum(n_x) over (order by x) / sum(n_x) over (), {{ 1 if has_sides() else 2 }})) as integer) as block
from {{ way.items }}
where x >= {{ first_item }} and x < {{ end_item }}
