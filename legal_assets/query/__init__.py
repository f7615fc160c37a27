"""Reading from the corpus: search, lookup, citations, policy, answers and reasoning."""
