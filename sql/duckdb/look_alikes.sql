-- Ids that differ only in case, width, the encoding of an accent or a full stop; and how many sets do.
select min(item), max(item), count(*) over ()
from {{ table }}
group by rtrim(lower(if(
    strlen(item) = length(item),
    item,
    translate(
        nfc_normalize(item),
        array_to_string([chr(cast(code as integer)) for code in range(65281, 65375)], ''),
        array_to_string([chr(cast(code as integer)) for code in range(33, 127)], '')
    )
)), '.')
having min(item) <> max(item)
order by min(item)
limit 1
