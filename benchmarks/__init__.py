"""Timings and quality comparisons. Each public module runs with `python -m benchmarks.NAME`."""
