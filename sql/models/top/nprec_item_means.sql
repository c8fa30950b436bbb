{{ config(enabled=builds('top') != '') }}
{% if var('nprec_rating') %}
{% set prior = divide('sum(rating_sum) over ()', 'sum(rating_weight) over ()') %}
{% if var('nprec_damp_toward') == 'item' %}
{% set prior = damped_mean(
    from_units('sum(rating_sum) over (partition by item)'),
    from_units('sum(rating_weight) over (partition by item)'),
    prior
) %}
{% endif %}
-- One row per item: its mean, and its mean damped toward {{ "the item's overall score" if var('nprec_damp_toward') == 'item' else 'the mean of all ratings' }}.
select
    totals.*,
    {{ divide('rating_sum', 'rating_weight') }} as mean,
    {{ damped_mean(from_units('rating_sum'), from_units('rating_weight'), bracketed(prior)) }} as damped_mean
from {{ ref('nprec_item_totals') }} as totals
{% else %}
select * from {{ ref('nprec_item_totals') }}
{% endif %}
