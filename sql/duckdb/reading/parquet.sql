select * from read_parquet({{ literal(path) }}, hive_partitioning = false)
