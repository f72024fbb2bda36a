"""The word network and its named features: all of the model `fast`."""
