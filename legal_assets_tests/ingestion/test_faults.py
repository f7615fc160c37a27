"""Nothing acknowledged is lost, no reader sees half a document, and the next run finishes the work."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from legal_assets.core.errors import UnavailableError
from legal_assets.defs.launch import ingest, resume
from legal_assets.ingestion.doctor import diagnose
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets_tests import servers
from legal_assets_tests.command import COMMAND, run
from legal_assets_tests.toy_acts import act, found_texts, write


def toys(colour, number=99101):
    return act(*(f"O brinquedo {toy} é {colour}." for toy in ("balão", "pião", "trem")), number=number)


def colours_seen(reader):
    texts = [hit.held.chunk.text for hit in reader.search("brinquedo", 30)]
    return sorted(text.split()[-1].rstrip(".") for text in texts if "brinquedo" in text)


def faults(home):
    return [diagnosis for diagnosis in diagnose(home) if not diagnosis.ok and diagnosis.check != "disk"]


def test_kill_9_at_each_stage(home, tmp_path):
    path = write(tmp_path / "lei.txt", toys("azul"))
    ingest(home, [path])
    write(path, toys("verde"))
    reader = Reader(home)
    for owner, method, colour, awaits_vectors in [
        ("catalogue:Catalogue", "stage", "azul", False),
        ("indexes.lexical:LexicalIndex", "write", "azul", False),
        ("catalogue:Catalogue", "activate", "verde", True),
        # This one dies holding the only slot of the GPU pool.
        ("embedder:Embedder", "documents", "verde", True),
        ("indexes.dense:DenseIndex", "_save", "verde", True),
        ("indexes.milvus:MilvusIndex", "write", "verde", False),
    ]:
        command = [sys.executable, "-P", Path(__file__).with_name("dying.py"), home.path, path, owner, method]
        assert subprocess.run(command, timeout=300, check=False).returncode == -signal.SIGKILL
        assert colours_seen(reader) == [colour] * 3, method
        assert bool(reader.search_notices()) == awaits_vectors, method

    path.unlink()
    assert resume(home)["success"]
    assert colours_seen(reader) == ["verde"] * 3
    assert faults(home) == []


def test_two_ingestions_at_once_with_a_reader(home, tmp_path):
    path = write(tmp_path / "lei.txt", toys("azul"))
    ingest(home, [path])
    write(path, toys("verde"))
    other = write(tmp_path / "outra.txt", act("A pipa é amarela.", number=99102))
    reader = Reader(home)
    at_home = ["--home", home.path]
    with (
        servers.running(*COMMAND, "ingest", path, *at_home) as one,
        servers.running(*COMMAND, "ingest", other, path, *at_home) as two,
    ):
        while one.poll() is None or two.poll() is None:
            assert colours_seen(reader) in (["azul"] * 3, ["verde"] * 3)
    assert (one.returncode, two.returncode) == (0, 0)
    assert colours_seen(reader) == ["verde"] * 3
    assert found_texts(home, "pipa")[0] == "Art. 1º A pipa é amarela."
    assert faults(home) == []


def test_milvus_lite_is_started_again_when_it_is_killed(home, tmp_path):
    ingest(home, [write(tmp_path / "lei.txt", toys("azul"))])
    IndexSet.current(home).dense.drop()
    reader = Reader(home)
    before = [(hit.held.key, hit.cosine) for hit in reader.search("brinquedo")]
    _, keeper = (home.path / "run" / "milvus" / "address").read_text().split()
    os.kill(int(keeper), signal.SIGKILL)
    assert [(hit.held.key, hit.cosine) for hit in reader.search("brinquedo")] == before


def test_a_milvus_server_going_away_mid_run(tmp_path):
    port = servers.free_port()
    write(
        tmp_path / "home" / "config.toml",
        f'ranking.rerank = false\nstorage.milvus_uri = "http://127.0.0.1:{port}"',
    )
    home, path = Home(tmp_path / "home"), write(tmp_path / "lei.txt", toys("azul"))
    reader = Reader(home)
    with servers.milvus_server(tmp_path / "milvus", port) as server:
        ingest(home, [path])

        def kill_when_embedded(task, *_):
            if task == "embeddings":
                servers.kill_group(server)

        [entry] = ingest(home, [write(path, toys("verde"))], progress=kill_when_embedded)["documents"]
    assert "Milvus is not answering" in entry["error"]
    assert "can already be found by its words" in entry["error"]
    with pytest.raises(UnavailableError, match="Milvus"):
        reader.search("brinquedo")

    with servers.milvus_server(tmp_path / "milvus", port):
        assert colours_seen(reader) == ["verde"] * 3
        assert reader.search_notices()
        assert ingest(home, [path])["success"]
        assert (colours_seen(reader), reader.search_notices()) == (["verde"] * 3, [])
        assert faults(home) == []


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk], check=False).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(small_disk, tmp_path):
    write(small_disk / "home" / "config.toml", "ranking.rerank = false")
    home, path = Home(small_disk / "home"), write(tmp_path / "lei.txt", toys("azul"))
    filler = small_disk / "filler"
    try:
        ingest(home, [path])
        write(path, toys("verde"))
        # The disk fills at the first write, and then part-way through the run.
        for room in (0, 400_000):
            filler.unlink(missing_ok=True)
            filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - room))
            message = run(home.path, "ingest", path, code=1).stderr
            assert "No space left" in message or "disk is full" in message
            assert colours_seen(Reader(home)) == ["azul"] * 3

        filler.unlink()
        assert ingest(home, [path])["success"]
        assert colours_seen(Reader(home)) == ["verde"] * 3
        assert faults(home) == []
    finally:
        servers.stop_lite(home)
