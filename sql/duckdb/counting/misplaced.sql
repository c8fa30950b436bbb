-- Whether repeats within baskets have put many items far from their place by popularity.
select count(*) filter (n_rows > 2 * n_x and n_rows > 10) > count(*) / 100 from {{ item_counts }}
