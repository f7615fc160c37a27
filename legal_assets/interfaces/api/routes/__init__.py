"""One module for each group of routes. Each is thin over `LegalQueryResource`."""
