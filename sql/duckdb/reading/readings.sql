{# The ways to read a column's values. Each gives null for a value that it does not fit.
   `value` is the column as stored, and `text` is the same as varchar. #}

{% macro trimmed(text) -%}
    if(
        contains({{ text }}, chr(9)) or contains({{ text }}, chr(13)),
        trim(replace(trim({{ text }}, E' \t\r\n'), E'\r\n', chr(10))),
        trim({{ text }})
    )
{%- endmacro %}


{% macro is_missing(text) -%}
    (coalesce(lower({{ trimmed(text) }}), '') in ({{ missing_words() }}))
{%- endmacro %}


{# What a cell of a matrix marks, as a number. #}
{% macro amount_of(text) -%}
    case
        when {{ text }} = '0' then 0
        when {{ text }} = '1' then 1
        when {{ is_missing(text) }} then 0
        when lower(trim({{ text }})) in ('true', 't', 'yes', 'y', 'x') then 1
        when lower(trim({{ text }})) in ('false', 'f', 'no', 'n') then 0
        else try_cast(replace({{ text }}, ',', '.') as double)
    end
{%- endmacro %}


{# Only digits that an integer prints back the same, so 007 and 1e5 stay text. #}
{% macro exact_integer(text, guess) -%}
    case when cast({{ guess }} as varchar) = {{ text }} and {{ guess }} >= 0 then {{ guess }} end
{%- endmacro %}


{% macro plain_number(text, guess) -%}
    case when isfinite({{ guess }}) and not contains({{ text }}, '_') then {{ guess }} end
{%- endmacro %}


{# The cast that a reading starts from. A load does it in a step of its own, and so only once. #}
{% macro first_guess(reading, text) -%}
    try_cast({{ text }} as {{ 'bigint' if 'integer' in reading else 'double' }})
{%- endmacro %}


{% macro marked_number(text, decimal, grouping) -%}
    {%- set digits = '(\\d+|[1-9]\\d{0,2}([' ~ grouping ~ " '’\\x{a0}\\x{202f}]\\d{3})+)" -%}
    {%- set signed = 'replace(' ~ trimmed(text) ~ ", '−', '-')" -%}
    case when regexp_full_match({{ signed }}, '[-+]?{{ digits | replace("'", "''") }}?([{{ decimal }}]\d*)?([eE][-+]?\d+)?')
        then try_cast(replace(regexp_replace({{ signed }}, '[^-+\deE{{ decimal }}]', '', 'g'), ',', '.') as double)
    end
{%- endmacro %}


{# Seconds since 1970, from a count of other units that lies in a likely range. #}
{% macro counted_time(value, lowest, highest, seconds) -%}
    case when try_cast({{ value }} as double) between {{ lowest }} and {{ highest }}
        then {{ seconds | replace('@', 'try_cast(' ~ value ~ ' as double)') }}
    end
{%- endmacro %}


{# The cast alone would take 13/02/24 for a day in 2013. #}
{% macro iso_time(text) -%}
    case when regexp_matches({{ text }}, '^\s*\d{4}[-/]')
        then epoch(try_cast({{ text }} as timestamptz))
    end
{%- endmacro %}


{% macro written_time(text, order) -%}
    {%- set pattern = "'(?i)^\\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\s+)?(\\d+|[a-z]+)(?:st|nd|rd|th)?"
        ~ "[-./ ]+(\\d+|[a-z]+)(?:st|nd|rd|th)?[-./, ]+(\\d+)[t, ]*(.*?)\\s*$'" -%}
    {%- set numeric = {
        'dmy': ['%d %m %y', '%d %m %Y', '%Y %m %d'],
        'mdy': ['%m %d %y', '%m %d %Y', '%Y %m %d'],
        'ymd': ['%y %m %d', '%Y %m %d'],
    }[order] -%}
    {%- set named = ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'] -%}
    {%- set clock = 'regexp_extract(' ~ text ~ ', ' ~ pattern ~ ', 4)' -%}
    {#- %Y would also take 13 for a year, so earlier dates than 1000 are no dates. #}
    nullif(greatest(
        epoch(try_strptime(regexp_replace({{ text }}, {{ pattern }}, '\1 \2 \3'), {{ numeric + named }})),
        epoch(date '1000-01-01')
    ), epoch(date '1000-01-01'))
    + epoch(coalesce(
        try_cast(trim('1970-01-01 ' || regexp_replace({{ clock }}, ' ([-+])', '\1')) as timestamptz),
        try_strptime(
            '1970 ' || replace({{ clock }}, ' ', ''), ['%Y %I:%M%p', '%Y %I:%M:%S%p', '%Y %I%p']
        )
    ))
{%- endmacro %}


{% macro read(reading, value, text, guess=none) -%}
    {%- set guess = guess or first_guess(reading, text) -%}
    {%- if reading == 'integer' -%}
        {{ exact_integer(text, guess) }}
    {%- elif reading == 'stored_integer' -%}
        case when {{ value }} >= 0 then try_cast({{ value }} as bigint) end
    {%- elif reading == 'padded_integer' -%}
        {{ exact_integer(trimmed(text), guess) }}
    {%- elif reading == 'float_id' -%}
        try_cast(regexp_extract({{ text }}, '^\s*(0|[1-9]\d*)\.0\s*$', 1) as bigint)
    {%- elif reading == 'float_or_integer' -%}
        try_cast(regexp_extract({{ text }}, '^\s*(0|[1-9]\d*)(\.0)?\s*$', 1) as bigint)
    {%- elif reading == 'text' -%}
        nullif({{ trimmed(text) }}, '')
    {%- elif reading == 'parts' -%}
        coalesce(
            if(starts_with({{ text }}, '['), array_to_string(try_cast({{ text }} as varchar[]), '|'), null),
            {{ trimmed(text) }}
        )
    {%- elif reading == 'boolean' -%}
        case when lower(trim({{ text }})) in ('true', 'false', 'yes', 'no') then try_cast(trim({{ text }}) as boolean) end
    {%- elif reading == 'signed_integer' -%}
        case when cast({{ guess }} as varchar) = trim({{ text }}) then {{ guess }} end
    {%- elif reading == 'thumbs' -%}
        {{ read_thumbs(text) }}
    {%- elif reading == 'stored_number' -%}
        case when isfinite({{ value }}) then cast({{ value }} as double) end
    {%- elif reading == 'number' -%}
        {{ plain_number(text, guess) }}
    {%- elif reading == 'decimal_point' -%}
        {{ marked_number(text, '.', ',') }}
    {%- elif reading == 'decimal_comma' -%}
        {{ marked_number(text, ',', '.') }}
    {%- elif reading == 'stored_time' -%}
        epoch({{ value }})
    {%- elif reading == 'compact_date' -%}
        case when regexp_full_match({{ text }}, '(19|20)\d{6}(\d{6})?')
            then epoch(try_strptime({{ text }}, ['%Y%m%d', '%Y%m%d%H%M%S']))
        end
    {%- elif reading == 'excel_days' -%}
        {{ counted_time('replace(' ~ text ~ ", ',', '.')", 20000, 80000, 'round((@ - 25569) * 86400)') }}
    {%- elif reading in var('nprec_time_units') -%}
        {#- The ranges meet: 10^11 is in the year 5138 as seconds, and in 1973 as milliseconds. -#}
        {%- set highest = 1e11 * var('nprec_time_units')[reading] -%}
        {{ counted_time(value, -highest if reading == 'seconds' else highest / 1000, highest, in_seconds('@', reading)) }}
    {%- elif reading == 'iso' -%}
        {{ iso_time(text) }}
    {%- else -%}
        {{ written_time(text, reading) }}
    {%- endif -%}
{%- endmacro %}


{# In a column of any family, 01234 and a run of more digits than a double holds are no numbers. #}
{% macro read_as(family, reading, value, text, guess=none) -%}
    {%- if family == 'any' and reading in ['number', 'decimal_point', 'decimal_comma'] -%}
        case when not regexp_full_match({{ text }}, '\s*(0\d+|\d{16,})\s*') then {{ read(reading, value, text, guess) }} end
    {%- else -%}
        {{ read(reading, value, text, guess) }}
    {%- endif -%}
{%- endmacro %}


{% macro raw_value(column) -%}
    {%- if column.clock -%}
        concat(raw.{{ quoted(column.name) }}, ' ', raw.{{ quoted(column.clock.name) }})
    {%- else -%}
        raw.{{ quoted(column.name) }}
    {%- endif -%}
{%- endmacro %}


{% macro as_varchar(value, column) -%}
    {%- if column.is_float -%}
        nullif(cast({{ value }} as varchar), 'nan')
    {%- else -%}
        {{ value if column.is_text else 'cast(' ~ value ~ ' as varchar)' }}
    {%- endif -%}
{%- endmacro %}


{# An id may well be NA; a number or a time that says so is missing. #}
{% macro is_blank(family, text) -%}
    {%- if family == 'id' -%}
        (coalesce({{ trimmed(text) }}, '') in ({{ literals(var('nprec_blank_ids')) }}))
    {%- else -%}
        {{ is_missing(text) }}
    {%- endif -%}
{%- endmacro %}


{# The reading of a value, or an error that carries the field's number and the value. #}
{% macro read_or_fail(field, number, value, guess=none) -%}
    {%- set text = as_varchar(value, field.column) -%}
    {%- set result = read_as(field.family, field.reading, value, text, guess) -%}
    {%- if field.reading == 'text' and field.family == 'id' -%}
        case when {{ result }} not in ({{ literals(var('nprec_blank_ids') | select) }}) then {{ result }} end
    {%- elif field.reading in ['text', 'parts'] -%}
        {{ result }}
    {%- else -%}
        coalesce(
            {{ result }},
            if({{ is_blank(field.family, text) }}, null, error('nprec misfit:{{ number }}:' || {{ text }}))
        )
    {%- endif -%}
{%- endmacro %}


{# A column as a condition sees it. Times have a zone, so that a literal's offset counts. #}
{% macro operand(field, number) -%}
    {%- set value = raw_value(field.column) -%}
    {%- if field.reading == 'stored' -%}
        {{ 'cast(' ~ value ~ ' as timestamptz)' if field.column.is_time else value }}
    {%- elif field.reading in ['iso', 'dmy', 'mdy', 'ymd'] -%}
        to_timestamp({{ read_or_fail(field, number, value) }})
    {%- else -%}
        {{ read_or_fail(field, number, value) }}
    {%- endif -%}
{%- endmacro %}
