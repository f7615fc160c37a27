"""The derived indexes, Milvus and Tantivy, and the ledger that keeps them in step with the catalogue."""
