{{ config(materialized='table' if var('nprec_fallback') else 'ephemeral', enabled=builds('related cart') != '') }}
-- The best k candidates of each list. Ties go to the higher count, then to the lower id.
{{ first_k(ref('nprec_capped'), list_keys(), pair_order(list_measure())) }}
