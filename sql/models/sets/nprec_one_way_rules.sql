{% set longest = var('nprec_max_size') - 1 %}
-- One row per new rule, less mirror images. "x, so y" and "y, so x" are one 2×2 table, so only the
-- better is kept: the higher score, then the higher confidence, which is the lower n_x.
select * from (
    select
        rules.*,
        row_number() over (
            partition by segment, size, case when x_1 < y_1 then x_1 else y_1 end, case when x_1 < y_1 then y_1 else x_1 end
            order by {{ rank_key('score', var('nprec_by')) }} {{ descending() }}, n_x, x_1
        ) as way
    from {{ ref('nprec_rule_candidates' if longest == 1 else 'nprec_new_rules') }} as rules
) as both_ways
where size > 2 or way = 1
