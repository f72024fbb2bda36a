"""Choosing a summary from scored sentences: by what each adds, with its context, and without repeats."""
