set global timezone = 'UTC';
set enable_progress_bar = false;
select current_setting('threads')
