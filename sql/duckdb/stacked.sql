{% for table in tables %}
select * from {{ table }}
{{ '' if loop.last else 'union all' }}
{% endfor %}
