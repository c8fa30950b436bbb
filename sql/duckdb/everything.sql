select * from {{ table }}
{% if limit is defined %}
limit {{ limit }}
{% endif %}
