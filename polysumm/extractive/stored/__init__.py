"""Checkpoints and exports of the trained extractive models: their formats, and writing and opening them."""
