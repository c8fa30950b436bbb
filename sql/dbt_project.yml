name: nprec
config-version: 2
require-dbt-version: [">=1.10.5", "<2.0.0"]

models:
  nprec:
    +materialized: ephemeral
    +pre-hook: "{{ nprec.refuse_to_replace_an_input(this) }}"
    +post-hook: "{{ nprec.analyze_table(this) }}"

on-run-end: "{{ nprec.discard_baskets_after_failure(results) }}"

# Generated from Settings and the options by tests/test_dbt_project.py, from here on.
vars:
  # Any of related, top, pairs, matrix, rules and bundles; or cart, or explain, alone.
  nprec_verbs: ["related", "top"]
  # The items asked about. With none, every item is.
  nprec_seeds: []
  # The table of interactions.
  nprec_source: null
  # The column that groups items: an order, a session or a user.
  nprec_basket: ["basket"]
  # The column of item ids.
  nprec_item: "item"
  # The column of user ids.
  nprec_user: null
  # The rating.
  nprec_rating: null
  # Where --rating is a mean: the number of ratings that it is of.
  nprec_rating_count: null
  # --rating holds up and down, true and false, or the like.
  nprec_thumbs: false
  # When it happened.
  nprec_time: null
  # Rows where it is 0 or less are returns, which cancel their sale in the same basket.
  nprec_quantity: null
  # The price of one unit, for revenue.
  nprec_price: null
  # If --time holds a number: one of seconds, milliseconds, microseconds, nanoseconds.
  nprec_time_unit: null
  # basket, item or user, if that id is an integer column. It is faster than text.
  nprec_integer_ids: []
  # The table of the catalogue.
  nprec_items: null
  # The item's id in the catalogue.
  nprec_items_key: null
  # The item's title, in the catalogue or the source.
  nprec_label: null
  # The item's category; repeat from narrow to wide.
  nprec_category: []
  # The table of the users' attributes.
  nprec_users: null
  # The user's id in that file.
  nprec_users_key: null
  # A table of items and their tags. Lists are then by shared tags.
  nprec_tags: null
  # The item's id in the file of tags.
  nprec_tags_key: null
  # The tag in the file of tags.
  nprec_tag: "tag"
  # What separates the genres, tags or items within one cell.
  nprec_separator: "|"
  # Count items that share this column as one, shown by the bestseller that is allowed.
  nprec_family: null
  # A table of item_x and item_y: the pairs to list first.
  nprec_pin: null
  # The column that orders an item's pins. Without one, their ids do.
  nprec_pin_rank: null
  # A table of item_x and item_y: the pairs never to list.
  nprec_block: null
  # A column that only one line of each basket holds for all its lines.
  nprec_order_field: []
  # With nprec_order_field, the other columns that nprec_where reads.
  nprec_line_fields: []
  # Merge ids that differ only in case or Unicode form.
  nprec_fold_case: false
  # Count only these rows, such as "rating >= 4".
  nprec_where: null
  # From this date on, or for the data's last 90d.
  nprec_since: null
  # Up to and including this date or time.
  nprec_until: null
  # Make baskets of each user's rows; a longer gap, such as 30m, starts a new one.
  nprec_session_gap: null
  # The rows that a list starts from, such as "event = 'view'".
  nprec_x_where: null
  # The rows that it leads to, such as "event = 'purchase'".
  nprec_y_where: null
  # Lead to what the user had in later baskets, within a span such as 14d.
  nprec_then: null
  # Leave out baskets of more than N items.
  nprec_max_basket_size: null
  # Count this column of the catalogue in place of items.
  nprec_roll_up: null
  # Columns of the source, "users.COLUMN" or "items.COLUMN".
  nprec_segment: []
  # Fail before the join if Σ basket size² is past N.
  nprec_max_cost: 200000000000
  # Keep what at least N different users chose.
  nprec_min_users: null
  # Under affinity or excess, give a basket the weight 1/(size - 1).
  nprec_weight: null
  # Halve a basket's weight for each such span of its age.
  nprec_half_life: null
  # The recent span that --by trending compares with the last.
  nprec_window: 7
  # The most items in a rule or a bundle.
  nprec_max_size: 3
  # What to rank by: count, support, confidence, jaccard, cosine, lift, association, association_simple, damped_association, damped_cosine, leverage, conviction, kulczynski, zhang, npmi, llr, affinity, excess.
  nprec_by: "affinity"
  # Stands in for nprec_by in matrix.
  nprec_matrix_by: "llr"
  # Stands in for nprec_by in pairs.
  nprec_pairs_by: null
  # Stands in for nprec_by in lists by tags.
  nprec_content_by: "jaccard"
  # Stands in for nprec_by in top.
  nprec_top_by: null
  # How strongly a damped measure discounts thin evidence.
  nprec_damping: null
  # Stands in for nprec_damping in top.
  nprec_top_damping: 5
  # In a segment, damp toward the global mean or the item's overall score: global or item.
  nprec_damp_toward: "global"
  # Keep what is in at least N baskets.
  nprec_min_count: 2
  # Stands in for nprec_min_count in pairs.
  nprec_pairs_min_count: 1
  # Stands in for nprec_min_count in matrix.
  nprec_matrix_min_count: 1
  # Stands in for nprec_min_count in explain.
  nprec_explain_min_count: 1
  # Stands in for nprec_min_count in lists by tags.
  nprec_content_min_count: 1
  # Stands in for nprec_min_count in top.
  nprec_top_min_count: 1
  # Stands in for nprec_min_count in rules and bundles; else from the data.
  nprec_sets_min_count: null
  # Keep rules with at least this confidence.
  nprec_min_confidence: null
  # Keep items that are in at least N baskets.
  nprec_min_item_count: null
  # Keep what is in at least this share of baskets.
  nprec_min_support: null
  # Keep scores of at least this.
  nprec_min_score: null
  # Stands in for nprec_min_score in top.
  nprec_top_min_score: null
  # Keep only sure links, whose verdict is real.
  nprec_only_real: false
  # The length of each list.
  nprec_k: 10
  # Stands in for nprec_k in rules and bundles. By default 50, or with nprec_all, all.
  nprec_sets_k: null
  # The fewest items in a rule or a bundle.
  nprec_min_size: null
  # Everything that meets the thresholds, even if it says nothing new.
  nprec_all: false
  # Never recommend these items.
  nprec_exclude: []
  # Recommend only these items, such as "stock > 0".
  nprec_items_where: null
  # Recommend only from the item's own category.
  nprec_same_category: false
  # Recommend only from other categories.
  nprec_different_category: false
  # At most N items of one category in a list.
  nprec_max_per_category: null
  # Fill short lists with weaker links, similar items and bestsellers.
  nprec_fallback: false
  # For a fallback, your own lists: a table of item_x, item_y and list_rank.
  nprec_content_lists: null
  # One row for each list, with its ids in order.
  nprec_compact: false
  # The SQL type to give items back in, such as uuid.
  nprec_id_type: null

  # Not for users to set.
  nprec_event_type: null
  nprec_pin_columns: ["item_x", "item_y"]
  nprec_block_columns: ["item_x", "item_y"]
  nprec_has_empty_baskets: false
  nprec_beyond_chance: false
  nprec_output_ids: null
  nprec_other_columns: []
  nprec_unordered: false
  nprec_sets_by_place: false
  nprec_in_macro: false
  nprec_clean_ids: false
  nprec_distinct_rows: false
  nprec_nothing_cancelled: false
  nprec_unfiltered_source: null
  nprec_filtered_later: false
  nprec_kept_pairs: null
  nprec_blank_ids: ["", "NULL", "\\N", "(not set)"]
  nprec_missing_words: ["", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n", "-", "?"]
  nprec_thumbs_up: ["up", "thumbs up", "true", "yes", "like", "liked", "positive", "recommended"]
  nprec_thumbs_down: ["down", "thumbs down", "false", "no", "dislike", "disliked", "negative", "not recommended"]
  nprec_measures: ["count", "support", "confidence", "jaccard", "cosine", "lift", "association", "association_simple", "damped_association", "damped_cosine", "leverage", "conviction", "kulczynski", "zhang", "npmi", "llr", "affinity", "excess"]
  nprec_default_damping: {"damped_association": 10, "damped_cosine": 100, "affinity": 30, "excess": 10}
  nprec_chance_measures: ["affinity", "excess"]
  nprec_rounded_measures: ["npmi", "llr", "affinity", "excess"]
  nprec_fewest_baskets_to_tell: 100
  nprec_largest_set: 20
  nprec_sets_shown: 50
  nprec_most_frequent_pairs: 10000
  nprec_most_companions: 100
  nprec_largest_basket: 50000
  nprec_dialects: ["duckdb", "postgres", "sqlite", "mysql", "clickhouse", "spark", "databricks", "trino", "athena", "bigquery", "snowflake", "redshift"]
  nprec_time_units: {"seconds": 1, "milliseconds": 1000, "microseconds": 1000000, "nanoseconds": 1000000000}
  nprec_needs:
    since: ["time"]
    until: ["time"]
    session_gap: ["time"]
    items_key: ["items"]
    users_key: ["users"]
    tags_key: ["tags"]
    category: ["fallback", "same_category", "different_category", "max_per_category"]
    time_unit: ["time"]
    thumbs: ["rating"]
    min_users: ["user"]
    same_category: ["category"]
    different_category: ["category"]
    max_per_category: ["category"]
    half_life: ["time"]
    then: ["time"]
    pin_rank: ["pin"]
    rating_count: ["rating"]
  nprec_clashes:
    roll_up: ["category", "items_where", "label", "tags"]
    family: ["roll_up"]
    same_category: ["different_category"]
    rating_count: ["half_life", "min_support", "min_users"]
  nprec_kinds:
    verbs: {"reader": "choice", "wanted": "one of related, top, cart, rules, bundles, pairs, matrix, explain", "repeats": true, "names": ["related", "top", "cart", "rules", "bundles", "pairs", "matrix", "explain"]}
    seeds: {"reader": "item_id", "wanted": "text", "repeats": true}
    source: {"reader": "text", "wanted": "text", "repeats": false}
    basket: {"reader": "column", "wanted": "text", "repeats": true}
    item: {"reader": "column", "wanted": "text", "repeats": false}
    user: {"reader": "column", "wanted": "text", "repeats": false}
    rating: {"reader": "column", "wanted": "text", "repeats": false}
    rating_count: {"reader": "column", "wanted": "text", "repeats": false}
    thumbs: {"reader": "switch", "wanted": "true or false", "repeats": false}
    time: {"reader": "column", "wanted": "text", "repeats": false}
    quantity: {"reader": "column", "wanted": "text", "repeats": false}
    price: {"reader": "column", "wanted": "text", "repeats": false}
    time_unit: {"reader": "choice", "wanted": "one of seconds, milliseconds, microseconds, nanoseconds", "repeats": false, "names": ["seconds", "milliseconds", "microseconds", "nanoseconds"]}
    integer_ids: {"reader": "choice", "wanted": "one of basket, item, user", "repeats": true, "names": ["basket", "item", "user"]}
    items: {"reader": "text", "wanted": "text", "repeats": false}
    items_key: {"reader": "column", "wanted": "text", "repeats": false}
    label: {"reader": "column", "wanted": "text", "repeats": false}
    category: {"reader": "column", "wanted": "text", "repeats": true}
    users: {"reader": "text", "wanted": "text", "repeats": false}
    users_key: {"reader": "column", "wanted": "text", "repeats": false}
    tags: {"reader": "text", "wanted": "text", "repeats": false}
    tags_key: {"reader": "column", "wanted": "text", "repeats": false}
    tag: {"reader": "column", "wanted": "text", "repeats": false}
    separator: {"reader": "text", "wanted": "text", "repeats": false}
    family: {"reader": "column", "wanted": "text", "repeats": false}
    pin: {"reader": "text", "wanted": "text", "repeats": false}
    pin_rank: {"reader": "column", "wanted": "text", "repeats": false}
    block: {"reader": "text", "wanted": "text", "repeats": false}
    order_field: {"reader": "column", "wanted": "text", "repeats": true}
    line_fields: {"reader": "column", "wanted": "text", "repeats": true}
    fold_case: {"reader": "switch", "wanted": "true or false", "repeats": false}
    where: {"reader": "text", "wanted": "text", "repeats": false}
    since: {"reader": "moment_or_days", "wanted": "a date or time such as 2024-03-01 or 2024-03-01T09:30, or a span such as 90d", "repeats": false}
    until: {"reader": "moment", "wanted": "a date or time such as 2024-03-01 or 2024-03-01T09:30", "repeats": false}
    session_gap: {"reader": "span", "wanted": "a length of time with its unit, such as 30m, 2h or 14d", "repeats": false}
    x_where: {"reader": "text", "wanted": "text", "repeats": false}
    y_where: {"reader": "text", "wanted": "text", "repeats": false}
    then: {"reader": "span", "wanted": "a length of time with its unit, such as 30m, 2h or 14d", "repeats": false}
    max_basket_size: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    roll_up: {"reader": "column", "wanted": "text", "repeats": false}
    segment: {"reader": "column", "wanted": "text", "repeats": true}
    max_cost: {"reader": "number", "wanted": "a number of 1 or more", "repeats": false, "highest": 1000000000000000.0, "lowest": 1}
    min_users: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    weight: {"reader": "choice", "wanted": "one of size", "repeats": false, "names": ["size"]}
    half_life: {"reader": "days", "wanted": "a length of time, such as 30 (days), 30d, 12h or 4w", "repeats": false}
    window: {"reader": "days", "wanted": "a length of time, such as 30 (days), 30d, 12h or 4w", "repeats": false}
    max_size: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    by: {"reader": "choice", "wanted": "one of count, support, confidence, jaccard, cosine, lift, association, association_simple, damped_association, damped_cosine, leverage, conviction, kulczynski, zhang, npmi, llr, affinity, excess", "repeats": false, "names": ["count", "support", "confidence", "jaccard", "cosine", "lift", "association", "association_simple", "damped_association", "damped_cosine", "leverage", "conviction", "kulczynski", "zhang", "npmi", "llr", "affinity", "excess"]}
    matrix_by: {"reader": "choice", "wanted": "one of count, support, confidence, jaccard, cosine, lift, association, association_simple, damped_association, damped_cosine, leverage, conviction, kulczynski, zhang, npmi, llr, affinity, excess", "repeats": false, "names": ["count", "support", "confidence", "jaccard", "cosine", "lift", "association", "association_simple", "damped_association", "damped_cosine", "leverage", "conviction", "kulczynski", "zhang", "npmi", "llr", "affinity", "excess"]}
    pairs_by: {"reader": "choice", "wanted": "one of count, support, confidence, jaccard, cosine, lift, association, association_simple, damped_association, damped_cosine, leverage, conviction, kulczynski, zhang, npmi, llr, affinity, excess", "repeats": false, "names": ["count", "support", "confidence", "jaccard", "cosine", "lift", "association", "association_simple", "damped_association", "damped_cosine", "leverage", "conviction", "kulczynski", "zhang", "npmi", "llr", "affinity", "excess"]}
    content_by: {"reader": "choice", "wanted": "one of count, support, confidence, jaccard, cosine, lift, association, association_simple, damped_association, damped_cosine, leverage, conviction, kulczynski, zhang, npmi, llr, affinity, excess", "repeats": false, "names": ["count", "support", "confidence", "jaccard", "cosine", "lift", "association", "association_simple", "damped_association", "damped_cosine", "leverage", "conviction", "kulczynski", "zhang", "npmi", "llr", "affinity", "excess"]}
    top_by: {"reader": "choice", "wanted": "one of count, mean, damped_mean, wilson, trending, quantity, revenue", "repeats": false, "names": ["count", "mean", "damped_mean", "wilson", "trending", "quantity", "revenue"]}
    damping: {"reader": "number", "wanted": "a number of 0 or more", "repeats": false, "highest": 1000000000000000.0, "lowest": 0}
    top_damping: {"reader": "number", "wanted": "a number of 0 or more", "repeats": false, "highest": 1000000000000000.0, "lowest": 0}
    damp_toward: {"reader": "choice", "wanted": "one of global, item", "repeats": false, "names": ["global", "item"]}
    min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    pairs_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    matrix_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    explain_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    content_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    top_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    sets_min_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    min_confidence: {"reader": "number", "wanted": "a share from 0 to 1", "repeats": false, "highest": 1, "lowest": 0}
    min_item_count: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    min_support: {"reader": "number", "wanted": "a share from 0 to 1", "repeats": false, "highest": 1, "lowest": 0}
    min_score: {"reader": "number", "wanted": "a number", "repeats": false, "highest": 1000000000000000.0, "lowest": -1000000000000000.0}
    top_min_score: {"reader": "number", "wanted": "a number", "repeats": false, "highest": 1000000000000000.0, "lowest": -1000000000000000.0}
    only_real: {"reader": "switch", "wanted": "true or false", "repeats": false}
    k: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    sets_k: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    min_size: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    all: {"reader": "switch", "wanted": "true or false", "repeats": false}
    exclude: {"reader": "item_id", "wanted": "text", "repeats": true}
    items_where: {"reader": "text", "wanted": "text", "repeats": false}
    same_category: {"reader": "switch", "wanted": "true or false", "repeats": false}
    different_category: {"reader": "switch", "wanted": "true or false", "repeats": false}
    max_per_category: {"reader": "whole_number", "wanted": "a whole number from 1 to 999999999", "repeats": false}
    fallback: {"reader": "switch", "wanted": "true or false", "repeats": false}
    content_lists: {"reader": "text", "wanted": "text", "repeats": false}
    compact: {"reader": "switch", "wanted": "true or false", "repeats": false}
    id_type: {"reader": "text", "wanted": "text", "repeats": false}
  nprec_arguments:
    related: ["source", "by", "k", "min_count", "items", "where", "segment", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "fallback", "category", "exclude", "items_where", "same_category", "different_category", "max_per_category", "tags", "tags_key", "tag", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "only_real", "weight", "half_life", "x_where", "y_where", "then", "pin", "pin_rank", "block", "compact", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields", "content_lists"]
    top: ["source", "by", "k", "min_count", "items", "where", "segment", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "category", "exclude", "items_where", "max_per_category", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "rating_count", "damp_toward", "half_life", "window", "compact", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
    cart: ["source", "by", "k", "min_count", "items", "where", "segment", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "fallback", "category", "exclude", "items_where", "same_category", "different_category", "max_per_category", "tags", "tags_key", "tag", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "only_real", "weight", "half_life", "x_where", "y_where", "then", "pin", "pin_rank", "block", "compact", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields", "content_lists"]
    rules: ["source", "by", "k", "min_count", "items", "where", "segment", "max_size", "min_size", "min_confidence", "all", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "exclude", "items_where", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
    bundles: ["source", "by", "k", "min_count", "items", "where", "segment", "max_size", "min_size", "all", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "exclude", "items_where", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
    pairs: ["source", "by", "min_count", "items", "where", "segment", "basket", "item", "user", "rating", "time", "quantity", "price", "damping", "min_item_count", "min_support", "min_score", "min_users", "category", "exclude", "items_where", "same_category", "different_category", "tags", "tags_key", "tag", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "users", "users_key", "family", "only_real", "weight", "half_life", "x_where", "y_where", "then", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
    matrix: ["source", "by", "min_count", "where", "basket", "item", "user", "rating", "time", "quantity", "price", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "separator", "damping", "min_item_count", "min_support", "min_score", "min_users", "items", "items_key", "weight", "half_life", "x_where", "y_where", "then", "tags", "tags_key", "tag", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
    explain: ["source", "items", "where", "basket", "item", "user", "rating", "time", "quantity", "price", "since", "until", "session_gap", "max_basket_size", "order_field", "fold_case", "roll_up", "items_key", "label", "separator", "family", "damping", "weight", "half_life", "x_where", "y_where", "then", "time_unit", "thumbs", "integer_ids", "max_cost", "id_type", "line_fields"]
  nprec_for_content_tier:
    pin: null
    segment: []
    min_users: null
    damping: null
    min_item_count: null
    min_support: null
    min_score: null
    only_real: false
    fallback: false
    kept_pairs: null
