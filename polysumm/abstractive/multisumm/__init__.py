"""MultiSumm: its vocabulary, stored formats, export and run time."""
