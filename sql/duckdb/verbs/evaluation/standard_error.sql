{# Of a mean over the held-out baskets. #}
{% macro standard_error(value) -%}
    stddev_samp({{ value }}) / sqrt(count(*))
{%- endmacro %}
