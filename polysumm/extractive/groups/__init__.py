"""Many documents at once: their themes, and a summary that is true to their proportions."""
