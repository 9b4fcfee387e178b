"""The search's inner loops, compiled by numba. They work on bit sets and records, and allocate nothing."""
