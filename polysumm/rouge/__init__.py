"""ROUGE, the oracle and significance."""
