-- A column for each key, as text, however the key is spelt from record to record.
select
    {% for name, pointers in spellings.items() %}
    coalesce({% for pointer in pointers %}json_extract_string(record, {{ literal(pointer) }}), {% endfor %}null) as {{ quoted(name) }},
    {% endfor %}
from {{ records }}
