"""HTML, and the formats that are read as HTML: Markdown and EPUB."""
