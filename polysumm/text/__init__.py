"""Documents in and out, sentences and words."""
