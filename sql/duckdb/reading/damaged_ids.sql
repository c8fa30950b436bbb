-- Ids that a spreadsheet has rounded to the form 4.00638E+12, and how many ids there are.
select
    min({{ quoted(column) }}) filter (is_damaged),
    count(*) filter (is_damaged),
    count(*)
from (
    select
        {{ quoted(column) }},
        case when contains({{ quoted(column) }}, '+')
            then regexp_full_match({{ quoted(column) }}, '\d([.,]\d+)?[eE]\+\d\d')
        end as is_damaged
    from {{ table }}
)
