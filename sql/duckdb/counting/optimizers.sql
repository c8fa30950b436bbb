-- The counting statements are written in the join order that keeps their rows sorted.
set global disabled_optimizers = '{{ 'join_order,build_side_probe_side' if as_written }}'
