-- Ids that a spreadsheet has rounded to the form 4.00638E+12, and how many ids there are.
select
    min({{ quoted(name) }}) filter (is_damaged),
    count(*) filter (is_damaged),
    count(*)
from (
    select
        {{ quoted(name) }},
        case when contains({{ quoted(name) }}, '+')
            then regexp_full_match({{ quoted(name) }}, '\d([.,]\d+)?[eE]\+\d\d')
        end as is_damaged
    from {{ table }}
)
