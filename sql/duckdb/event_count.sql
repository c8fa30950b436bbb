select count(*) from {{ ref('nprec_events') }}
