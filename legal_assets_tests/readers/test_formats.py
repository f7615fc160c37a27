import zipfile
from io import BytesIO

import pytest

from legal_assets.core.errors import InputError
from legal_assets.readers import sniff
from legal_assets_tests.reading import reading_of, saved


def package(member):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(member, "<x/>")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("lei.txt", b"%PDF-1.7\n", "pdf"),
        ("lei.pdf", package("word/document.xml"), "docx"),
        ("lei.doc", "<html><p>Art. 1º", "html"),
        ("lei", "<html><p>Art. 1º".encode("utf-16"), "html"),
        ("lei.html", "Art. 1º Se a < b, vale a.", "text"),
        ("lei.csv", "Art. 1º Um, dois.\nArt. 2º Três, quatro.\n", "text"),
        ("lei.txt", "[Preâmbulo]\nNós, o povo", "text"),
        ("lei.txt", '<?xml version="1.0"?><LexML><p>a</p></LexML>', "lexml"),
        ("a.txt", '{"_id": 1, "text": "a"}', "jsonl"),
        ("a.json", '{"a": 1}\n{"a": 2}\n', "jsonl"),
        ("a.jsonl.gz", 'oops\n{"_id": 1}', "jsonl"),
        ("a.jsonl", '[{"a": 1}]', "json"),
        ("a", '{\n "a": 1\n}', "json"),
        ("a.txt", "processo;relator;ementa\n1;A;B\n2;C;D\n", "csv"),
        ("a.CSV", "processo,ementa\n1,B\n", "csv"),
        ("a.pdf", b"\x89PNG\r\n\x1a\n", "image"),
        ("a", b"\xff\xd8\xff\xe0", "image"),
        ("a", b"II*\x00", "image"),
        ("a", b"RIFF\0\0\0\0WAVE", "recording"),
        ("a", b"ID3\x04\0", "recording"),
        ("a", b"\0\0\0\x20ftypM4A ", "recording"),
        ("a", b"OggS\0", "recording"),
    ],
)
def test_content_decides(tmp_path, name, content, kind):
    assert sniff(saved(tmp_path, content, name)) == kind


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (" \n\t\n", "holds no text"),
        ("<html><script>x()</script></html>", "holds no text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), r"\.doc.*save it as DOCX"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (package("xl/workbook.xml"), "Excel.*save it as CSV"),
        (package("word/document.xml")[:40], "truncated"),
        (package("word/document.xml"), "DOCX is damaged"),
        (bytes(range(256)) * 4, "binary data"),
        (bytes(500), "binary data"),
        ('<?xml version="1.0"?><nota/>', "not LexML"),
        ('[{"a": 1}]', "JSONL"),
        (b"\x89PNG\r\n\x1a\n", "no text layer"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        reading_of(tmp_path, content)
