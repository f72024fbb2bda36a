"""Choosing sentences by the words that they cover: a text's terms, their signals, and the selection."""
