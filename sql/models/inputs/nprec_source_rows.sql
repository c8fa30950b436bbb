{% set quantity = var('nprec_quantity') %}
{% if not var('nprec_source') %}
{{ exceptions.raise_compiler_error('Set the var nprec_source to the table of interactions.') }}
{% elif var('nprec_where') or quantity %}
-- The rows of the source that were asked for{{ ', less returns' if quantity else '' }}.
select * from {{ var('nprec_source') }}
where
    {% if quantity %}
    coalesce({{ read_number(quoted(quantity)) }}, 1) > 0{{ ' and' if var('nprec_where') else '' }}
    {% endif %}
    {% if var('nprec_where') %}
    (
        {{ var('nprec_where') }}
    )
    {% endif %}
{% else %}
select * from {{ var('nprec_source') }}
{% endif %}
