"""The bundled weights, and the code that joins the word network to NLSSum."""
