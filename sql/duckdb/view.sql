create or replace view {{ name }} as
{{ select }}
