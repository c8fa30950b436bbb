{# What is asked of a table before and after it is loaded. #}

{% macro first_values(table, columns, limit) %}
select
    {% for column in columns %}
    coalesce(trim(cast({{ quoted(column.name) }} as varchar)), ''),
    {% endfor %}
from {{ table }}
limit {{ limit }}
{% endmacro %}


{# An id that a spreadsheet has rounded to the form 4.00638E+12, and how many are. #}
{% macro rounded_ids(table, name) %}
select min(id), count(*)
from (select {{ quoted(name) }} as id from {{ table }})
where case when contains(id, '+') then regexp_full_match(id, '\d([.,]\d+)?[eE]\+\d\d') end
{% endmacro %}


{# A condition in a whole statement, for the parser alone. #}
{% macro test_of(condition) %}
select 1 where {{ condition }}
{% endmacro %}


{% macro undecided_rows(table) %}
select count(*) from {{ table }} where nprec_kept is null
{% endmacro %}


{% macro kept_rows(table) %}
select * from {{ table }} where nprec_kept
{% endmacro %}
