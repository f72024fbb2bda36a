"""Judging summaries: pairing inputs, metrics, reports, plots and human ranking."""
