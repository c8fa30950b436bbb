select 1 from {{ ref('nprec_events') }} limit 1
