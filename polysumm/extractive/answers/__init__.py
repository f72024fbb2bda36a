"""Finding what a text says about a query."""
