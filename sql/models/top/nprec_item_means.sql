{{ config(enabled=builds('top') != '') }}
{% if var('nprec_rating') %}
{% set aged = 'floor(%s * freshness + 0.5)' if var('nprec_half_life') else '%s' %}
{% set total = aged % 'rating_sum' %}
{% set weight = aged % 'rating_weight' %}
{% set prior = divide('sum(' ~ total ~ ') over ()', 'sum(' ~ weight ~ ') over ()') %}
{% if var('nprec_damp_toward') == 'item' %}
{% set prior = damped_mean(
    from_units('sum(' ~ total ~ ') over (partition by item)'),
    from_units('sum(' ~ weight ~ ') over (partition by item)'),
    prior
) %}
{% endif %}
-- One row per item: its mean, and its mean damped toward {{ "the item's overall score" if var('nprec_damp_toward') == 'item' else 'the mean of all ratings' }}.
select
    totals.*,
    {{ divide('rating_sum', 'rating_weight') }} as mean,
    {{ damped_mean(from_units(total), from_units(weight), bracketed(prior)) }} as damped_mean
from {{ ref('nprec_item_totals') }} as totals
{% else %}
select * from {{ ref('nprec_item_totals') }}
{% endif %}
