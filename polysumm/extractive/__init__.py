"""NLSSum: the network, sentence selection, export and run time."""
