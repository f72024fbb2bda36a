"""Models that write their summaries."""
