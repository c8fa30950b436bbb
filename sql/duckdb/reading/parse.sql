select json_serialize_sql({{ literal(statement) }})
