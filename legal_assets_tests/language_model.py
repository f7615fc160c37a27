"""A real, weak chat model behind llama.cpp's OpenAI-compatible server, on loopback."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from legal_assets_tests.servers import free_port, program, running, wait_until

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def write_gguf(target):
    """llama.cpp reads only its own format, and the publisher's files are safetensors."""
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors.torch import load_file

    folder = Path(snapshot_download(MODEL, allow_patterns=["model.safetensors", "*.json", "merges.txt"]))
    config = json.loads((folder / "config.json").read_text())
    layers, heads, shared_heads = (
        config[f"num_{x}"] for x in ("hidden_layers", "attention_heads", "key_value_heads")
    )
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(layers)
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary = json.loads((folder / "vocab.json").read_text())
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if x.startswith("<|") else "NORMAL"] for x in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, tensor in load_file(folder / "model.safetensors").items():
        if count := {"q_proj": heads, "k_proj": shared_heads}.get(name.split(".")[-2]):
            # The two libraries pair the dimensions of a rotary embedding differently.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        values = tensor.half() if tensor.dim() == 2 else tensor.float()
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), values.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def llama_server(folder, most_tokens):
    """Gives its address, up to `/v1`."""
    server = program("llama-server", *Path(__file__).parents[1].glob(".tools/llama/bin/llama-server"))
    write_gguf(folder / "model.gguf")
    port, quiet = free_port(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    options = [
        "--host",
        "127.0.0.1",
        "--port",
        port,
        "--ctx-size",
        2048,
        "--threads",
        1,
        "--predict",
        most_tokens,
    ]
    with running(server, "--model", folder / "model.gguf", *options, port=port, **quiet):
        wait_until(lambda: httpx.get(f"http://127.0.0.1:{port}/health").is_success, "the model to load")
        yield f"http://127.0.0.1:{port}/v1"
