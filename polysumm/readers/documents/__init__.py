"""The formats in which a file is a document."""
