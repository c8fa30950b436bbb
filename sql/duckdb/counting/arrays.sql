-- Lets a group by on the numbers of items or baskets use an array in place of a hash table.
set global perfect_ht_threshold = {{ [[bits, 17] | max, 21] | min }}
