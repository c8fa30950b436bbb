{{ config(enabled=builds('top') != '') }}
-- The best k items. Ties go to the higher count, then to the lower id.
{{ first_k(ref('nprec_top_capped'), segment_keys(), top_order()) }}
