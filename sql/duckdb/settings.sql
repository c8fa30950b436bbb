set global timezone = 'UTC';
set enable_progress_bar = false;
-- Lets a group by on small integers use an array in place of a hash table.
set global perfect_ht_threshold = 17;
select current_setting('threads')
