"""Outlines: the parts of a document, each with a summary of its own."""
