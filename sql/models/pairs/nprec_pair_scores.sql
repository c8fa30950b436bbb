{{ config(enabled=builds('related cart matrix') != '') }}
-- One row per ordered pair, with its score.
select
    pairs.*,
    {% call(name) for_measure(list_measure(), measure_names()) %}{{ measure(name) }}{% endcall %} as score
from {{ ref('nprec_pair_table') }} as pairs
