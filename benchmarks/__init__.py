"""Timings beside the peers, and the papers' experiments. Run them from the checkout: ``python -m benchmarks.NAME``."""
