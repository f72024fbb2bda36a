"""MultiSumm: export and run time."""
