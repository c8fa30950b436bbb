-- The keys of the records, in the order of first use.
select key
from (
    select
        unnest(json_keys(record)) as key,
        generate_subscripts(json_keys(record), 1) as position
    from {{ records }}
)
group by key
order by min(position), key
