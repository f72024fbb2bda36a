"""Summaries that a chat model writes, in this process or on a server."""
