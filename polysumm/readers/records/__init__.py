"""The formats in which a row or a record is a document."""
