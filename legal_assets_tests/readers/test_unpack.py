import gzip
import os
import random
import tarfile
import zipfile
from io import BytesIO

import pytest

from legal_assets.readers import Rejected, unpack
from legal_assets.settings.ingesting import ReadingSettings


def zipped(members):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members):
    stream = BytesIO()
    with tarfile.open(fileobj=stream, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, BytesIO(content))
    return stream.getvalue()


@pytest.fixture
def found(tmp_path):
    """Saves files in a folder and unpacks it: each name with its content, or the cause of its rejection."""

    def run(files, **limits):
        folder = tmp_path / "in"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        items = unpack([folder], tmp_path / "scratch", ReadingSettings(**limits))
        return {
            item.name.removeprefix(f"{folder}/"): item.cause
            if isinstance(item, Rejected)
            else item.path.read_bytes()
            for item in items
        }

    return run


def test_folders_are_sorted_and_litter_is_skipped(found):
    litter = [".DS_Store", "Thumbs.db", "__MACOSX/a", "~$lei.docx", "lei_arquivos/logo.png", ".git/config"]
    wanted = ["a, ação.PDF", "lei.html", "meus_arquivos/b.txt"]
    files = dict.fromkeys([*wanted[::-1], *litter], b"x")
    assert list(found(files)) == wanted
    assert [name for name in found({"z.zip": zipped(files)}) if "z.zip" in name] == [
        f"z.zip/{n}" for n in wanted
    ]


def test_archives_nest_and_are_told_by_content(found):
    word = zipped({"word/document.xml": b"<x/>"})
    inner = gzip.compress(tarred({"./bulk/lei.html": b"1", "b.txt.gz": gzip.compress(b"2")}))
    assert found({"leis.pdf": zipped({"in.tgz": inner, "lei.zip": word})}) == {
        "leis.pdf/in.tgz/bulk/lei.html": b"1",
        "leis.pdf/in.tgz/b.txt.gz": b"2",
        "leis.pdf/lei.zip": word,
    }


def test_a_members_name_never_becomes_a_path(found, tmp_path):
    assert found({"a.tar": tarred({"../../out.txt": b"x"})}) == {"a.tar/out.txt": b"x"}
    assert not list(tmp_path.rglob("out.txt"))


@pytest.mark.parametrize("cut", [lambda tar: gzip.compress(tar)[:30_000], lambda tar: tar[:1024]])
def test_members_before_a_truncation_are_kept(found, cut):
    result = found({"a": cut(tarred({"1": b"um", "2": random.Random(0).randbytes(99_000)})), "b": b"x"})
    assert result == {
        "a/1": b"um",
        "a": "the archive is truncated or damaged: nothing after 1 could be read",
        "b": b"x",
    }


def encrypted_zip():
    data = bytearray(zipped({"m": b"x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


MEGABYTES_2 = b"x" * (2 << 20)
REFUSED = {
    "empty": (b"", {}),
    "holds no files": (zipped({}), {}),
    "ZIP or DOCX file is truncated": (zipped({"m": b"x"})[:-30], {}),
    "gzip file is truncated": (gzip.compress(b"texto" * 500)[:-12], {}),
    "encrypted": (encrypted_zip(), {}),
    "max_file_mb": (MEGABYTES_2, {"max_file_mb": 1}),
    "max_recording_mb": (b"fLaC" + MEGABYTES_2, {"max_recording_mb": 1}),
    "max_archive_mb": (gzip.compress(MEGABYTES_2), {"max_archive_mb": 1}),
    "max_archive_members": (zipped({"1": b"x", "2": b"x"}), {"max_archive_members": 1}),
    "max_archive_depth": (gzip.compress(gzip.compress(b"x")), {"max_archive_depth": 1}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_fails_alone(found, cause):
    content, limits = REFUSED[cause]
    bad, good = found({"bad": content, "good": b"x"}, **limits).values()
    assert cause in bad
    assert good == b"x"


def test_an_archive_that_expands_out_of_proportion_is_refused(found):
    assert "max_archive_ratio" in found({"a": gzip.compress(bytes(101 << 20), 1)}, max_archive_ratio=10)["a"]


def test_a_recording_has_its_own_limit(found):
    assert found({"a": b"fLaC" + MEGABYTES_2}, max_file_mb=1)["a"].startswith(b"fLaC")


def test_missing_paths_pipes_and_link_loops(tmp_path):
    for name in ("empty", "odd"):
        (tmp_path / name).mkdir()
    os.mkfifo(tmp_path / "odd/pipe")
    (tmp_path / "odd/loop").symlink_to(tmp_path / "odd")
    items = unpack([tmp_path / name for name in ("gone", "empty", "odd")], tmp_path / "s", ReadingSettings())
    assert [item.cause.partition(":")[0] for item in items] == [
        "no such file or folder",
        "the folder is empty",
        "a pipe or device, not a file",
    ]
