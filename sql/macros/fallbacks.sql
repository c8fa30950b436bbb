{# The tiers that make up a list: pins, then behaviour, then those that fill a short one. #}

{% macro has_offers() -%}
    {{ 'yes' if var('nprec_fallback') or var('nprec_pin') else '' }}
{%- endmacro %}


{# The columns of an offer. Offers are taken by tier, and within one by tier_rank. `pairs` names the
   scored pairs that they come from, if any. #}
{% macro offer_columns(tier, source, tier_rank, category, pairs=none) -%}
    {{ tier }} as tier,
    {{ as_integer(tier_rank) }} as tier_rank,
    {% if var('nprec_max_per_category') %}
    {{ category }} as category_y,
    {% endif %}
    {{ pairs ~ '.score' if pairs else as_double('null') }} as score,
    {{ pairs ~ '.n_xy' if pairs else as_double('null') }} as n_xy,
    {{ pairs ~ '.expected' if pairs else as_double('null') }} as expected,
    {{ as_text(pairs ~ '.verdict' if pairs else 'null') }} as verdict,
    {% if pairs and has_weak_tier() %}
    {{ as_text("case when %s.is_weak = 1 then 'weak' else %s end" % (pairs, literal(source))) }} as list_source
    {%- else %}
    {{ as_text(literal(source)) }} as list_source
    {%- endif %}
{%- endmacro %}


{# The tiers that a list and a cart have in common. `ranked` is the model of their scored pairs, and `lists`
   that of the items whose lists by tags are offered. #}
{% macro offers_before_bestsellers(ranked, lists) -%}
select
    pairs.segment as segment,
    pairs.item_x as item_x,
    pairs.item_y as item_y,
    {{ offer_columns(1, 'behaviour', 'pairs.list_rank', 'pairs.category_y', 'pairs') }}
from {{ ref(ranked) }} as pairs
{% if has_overall_tier() %}
where pairs.segment <> {{ overall_segment() }}
union all
select * from {{ ref('nprec_overall_offers') }}
{% endif %}
{% if var('nprec_pin') %}
union all
{{ pinned_offers() }}
{% endif %}
{% if has_content_tier() %}
union all
select
    lists.segment,
    lists.item_x,
    content.item_y,
    {{ offer_columns(3, 'content', 'content.list_rank', 'content.category_y') }}
from {{ ref(lists) }} as lists
inner join {{ ref('nprec_content_lists') }} as content on lists.item_x = content.item_x
{% endif %}
{%- endmacro %}


{# The first k offers of each list, where an item counts at its earliest offer alone. #}
{% macro first_offers(offers, lists) -%}
{%- set earliest -%}
(
        select * from (
            select
                offers.*,
                row_number() over (partition by {{ lists }}, item_y order by tier, tier_rank) as nth_offer
            from {{ unblocked(offers) }} as offers
        ) as numbered
        where nth_offer = 1
    )
{%- endset -%}
{{ first_k(earliest, lists, 'tier, tier_rank', is_exempt='tier = 0' if var('nprec_pin') else '') }}
{%- endmacro %}


{# Whether the bestsellers of a large enough category are sure to fill a list by themselves. #}
{% macro pools_can_fill() -%}
    {{ 'yes' if var('nprec_category') and not var('nprec_max_per_category') and not var('nprec_different_category') else '' }}
{%- endmacro %}


{% macro has_content_tier() -%}
    {{ 'yes' if var('nprec_fallback') and (var('nprec_content_lists') or var('nprec_tags')) else '' }}
{%- endmacro %}


{% macro has_overall_tier() -%}
    {{ 'yes' if var('nprec_fallback') and var('nprec_segment') else '' }}
{%- endmacro %}


{# The key of the whole data as a segment. Values are trimmed, so no other key is a space. #}
{% macro overall_segment() -%}
    {{ bytewise(as_text("' '")) }}
{%- endmacro %}


{# The last columns of a list: the verdict on a pair of items that met, and where an entry came from. #}
{% macro shown_verdict_and_source() -%}
    {{ '' if by_content() else ',\n    lists.expected as expected,\n    lists.verdict as verdict' -}}
    {{ ',\n    lists.list_source as ' ~ quoted('source') if has_offers() else '' }}
{%- endmacro %}
