-- A result as a sheet holds it: numbers, and text for ids and all else.
select
    {% for name, type in types.items() %}
    {% set is_number = name not in ids and (type in ['DOUBLE', 'FLOAT', 'BOOLEAN'] or 'INT' in type or 'DECIMAL' in type) and '[' not in type %}
    {{ column_of('result', name) if is_number else as_text(column_of('result', name)) }},
    {% endfor %}
from nprec_result as result ({% for name, type in types.items() %}{{ quoted(name) }}{{ ', ' if not loop.last }}{% endfor %})
