{# Refuses what the command line would, as the project is parsed. values.sql checks each value. #}

{% macro refuse(message) %}
    {%- do exceptions.raise_compiler_error(message) -%}
{% endmacro %}


{# The name that has the most pairs of letters in common with a word, if that is half of them. #}
{% macro did_you_mean(word, names) %}
    {%- set matches = [] -%}
    {%- for name in names -%}
        {%- set shared = [] -%}
        {%- for place in range(word | length + 1) if (' ' ~ word ~ ' ')[place:place + 2] in ' ' ~ name ~ ' ' -%}
            {%- do shared.append(place) -%}
        {%- endfor -%}
        {%- do matches.append((shared | length / (1 + [word | length, name | length] | max), name)) -%}
    {%- endfor -%}
    {%- set likeness, name = matches | max -%}
    {{ return(' Did you mean ' ~ name ~ '?' if likeness >= 0.5 else '') }}
{% endmacro %}


{# nprec_checked_vars calls this. It sets no materialization, so any but the package's is the project's. #}
{% macro check_project() %}
    {%- set given, known = given_vars(), var('nprec_kinds') -%}
    {%- set values = {} -%}
    {%- for name in given -%}
        {%- if name[6:] not in known -%}
            {%- do refuse('There is no var ' ~ name ~ '.' ~ did_you_mean(name[6:], known) | replace('mean ', 'mean nprec_')) -%}
        {%- endif -%}
        {%- do values.update({name[6:]: var(name)}) -%}
    {%- endfor -%}
    {%- if given -%}
        {%- do check_rules(values, prefix='nprec_') -%}
    {%- endif -%}
    {%- if given and model.config.materialized != 'ephemeral' -%}
        {%- do refuse(
            '+materialized: ' ~ model.config.materialized ~ ' in dbt_project.yml reaches every model of nprec. It would build '
            ~ 'each small step, and drop the results with their grants and policies. Move it under `' ~ project_name
            ~ ':`, or call nprec.related() from a model of your own in place of setting the vars.'
        ) -%}
    {%- endif -%}
{% endmacro %}


{# `given` holds the options that the user set, and `prefix` starts each name as they write it. #}
{% macro check_rules(given, prefix) %}
    {%- set problems = [] -%}
    {%- do rules_of_options(problems.append) -%}
    {%- do rules_of_verbs(problems.append, given) -%}
    {%- if dialect() not in var('nprec_dialects') -%}
        {%- do problems.append(
            'nprec has no SQL for the adapter ' ~ target.type ~ '. Write a macro ' ~ target.type
            ~ '__dialect() that gives the nearest of ' ~ var('nprec_dialects') | join(', ')
        ) -%}
    {%- endif -%}
    {%- if problems -%}
        {%- do refuse(problems | join('. ') | replace('@', prefix) ~ '.') -%}
    {%- endif -%}
{% endmacro %}


{# Each problem goes to `add`, with @ before the name of an option. #}
{% macro rules_of_options(add) %}
    {%- do add('Set @source to the table of interactions') if not var('nprec_source') -%}
    {%- for name, needed in var('nprec_needs').items() if var('nprec_' ~ name) -%}
        {%- for other in needed if var('nprec_' ~ other) -%}
        {%- else -%}
            {%- do add('@' ~ name ~ ' needs @' ~ needed | join(' or @')) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- for name, others in var('nprec_clashes').items() if var('nprec_' ~ name) -%}
        {%- for other in others if var('nprec_' ~ other) -%}
            {%- do add('@' ~ name ~ ' and @' ~ other ~ ' cannot be used together') -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- for name in ['session_gap', 'then'] if var('nprec_' ~ name) and not var('nprec_user') -%}
        {%- do add('@' ~ name ~ ' needs @user') -%}
    {%- endfor -%}
    {%- do add('@rating_count needs @basket to be none') if var('nprec_rating_count') and var('nprec_basket') -%}
    {%- do add('@users needs @segment, such as users.age') if var('nprec_users') and not has_segments(['users']) -%}
    {%- do add('A segment of users needs @users and @user')
        if has_segments(['users']) and not (var('nprec_users') and var('nprec_user')) -%}
{% endmacro %}


{% macro rules_of_verbs(add, given) %}
    {%- set verbs, seeds, damped = var('nprec_verbs'), var('nprec_seeds'), var('nprec_default_damping') -%}
    {%- set weighted = var('nprec_chance_measures') -%}
    {%- do add('cart and explain are each built alone') if builds('cart explain') and verbs | length > 1 -%}
    {%- do add('cart needs at least one item') if builds('cart') and not seeds -%}
    {%- do add('explain needs two different items') if builds('explain') and seeds | length < 2 -%}
    {%- do add('Weights and sides are for pairs, not longer rules')
        if explains_a_rule() and (is_weighted() or has_sides()) -%}
    {%- set by = list_measure() if builds('related cart rules bundles') else matrix_measure() -%}
    {%- if var('nprec_damping') is not none and not builds('pairs explain') and by not in damped -%}
        {%- do add('@damping needs @by ' ~ damped | join(' or ') ~ '; ' ~ by ~ ' is not damped') -%}
    {%- endif -%}
    {%- do add('rules and bundles have no sides: build them without @x_where, @y_where and @then')
        if has_sides() and builds('rules bundles') -%}
    {%- do add('@then makes a basket of each time of a user, so top must be built without it')
        if builds('top') and session_gap() and not var('nprec_session_gap') -%}
    {%- for name in ['weight', 'half_life'] if var('nprec_' ~ name) and not is_weighted() and not builds('top') -%}
        {%- do add('@' ~ name ~ ' can weigh only the measure ' ~ weighted | join(' or ')) -%}
    {%- endfor -%}
    {%- do add('@min_score needs the measure that orders pairs')
        if verbs == ['pairs'] and var('nprec_min_score') is not none and not (given.get('by') or given.get('pairs_by')) -%}
    {%- do add('@max_size must be from 2 to ' ~ var('nprec_largest_set')) if not 2 <= var('nprec_max_size') <= var('nprec_largest_set') -%}
    {%- do add('@min_size needs a @max_size of at least that') if (var('nprec_min_size') or 2) > var('nprec_max_size') -%}
    {%- if builds('top') -%}
        {%- set by = top_measure() -%}
        {%- do add('trending needs @time') if by == 'trending' and not var('nprec_time') -%}
        {%- do add(by ~ ' needs @rating') if by in ['mean', 'damped_mean', 'wilson'] and not var('nprec_rating') -%}
        {%- do add('revenue needs @price') if by == 'revenue' and not var('nprec_price') -%}
        {%- do add('quantity needs @quantity') if by == 'quantity' and not var('nprec_quantity') -%}
        {%- do add('@window needs the measure trending') if given.get('window') and by != 'trending' -%}
        {%- do add('@half_life and ' ~ by ~ ' cannot be used together') if var('nprec_half_life') and by in ['trending', 'quantity', 'revenue'] -%}
    {%- endif -%}
{% endmacro %}
