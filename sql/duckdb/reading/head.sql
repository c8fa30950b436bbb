select coalesce(trim(cast(columns(*) as varchar)), '') from {{ sample }} limit {{ limit }}
