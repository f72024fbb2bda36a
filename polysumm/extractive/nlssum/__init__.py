"""NLSSum: its network, stored formats, export and engines, and the bundled weights."""
