"""Running the embedding model and the reranker: ONNX int8 on the CPU, torch on a GPU."""
