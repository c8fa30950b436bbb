-- One row per record. Records may be wrapped in an object that holds one list of them.
with documents as (
    select
        json as document,
        if(
            count(*) over () = 1,
            list_filter(json_extract(json, '$.*'), lambda part: json_type(part, '$[0]') = 'OBJECT'),
            []
        ) as lists
    from read_json_objects(
        {{ literal(path) }},
        format = 'auto',
        compression = {{ literal(compression) }},
        hive_partitioning = false,
        maximum_object_size = {{ largest_object }}
    )
)

select unnest(if(len(lists) = 1, json_extract(lists[1], '$[*]'), [document])) as record
from documents
