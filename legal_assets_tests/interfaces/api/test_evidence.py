import io
import wave

import pytest
from PIL import Image

from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.homes import hold, hold_text, lexical_home
from legal_assets_tests.planted import LAW, MEETING, client_of, pdf


def get(client, planted, kind, unit, **params):
    params["unit_id"] = planted.units.get(unit, unit)
    return client.get(f"/v1/evidence/{kind}", params=params, headers=planted.admin)


@pytest.mark.parametrize(
    ("kind", "unit"), [("page", "contract"), ("thumbnail", "scan"), ("waveform", "recording")]
)
def test_pictures_are_drawn_in_colour(client, planted, kind, unit):
    response = get(client, planted, kind, unit)
    picture = Image.open(io.BytesIO(response.content))
    assert response.headers["content-type"] == picture.get_format_mimetype()
    assert picture.convert("HSV").getchannel("S").getextrema()[1] > 80


def test_the_clip_starts_at_the_cited_second(client, planted):
    with wave.open(io.BytesIO(get(client, planted, "audio", "recording").content)) as clip:
        left_of_the_recording = 2 * len(MEETING) - 2
        assert clip.getnframes() / clip.getframerate() == pytest.approx(left_of_the_recording, abs=0.1)


@pytest.mark.parametrize(
    ("kind", "unit", "params"),
    [
        ("page", "contract", {"page": 2}),
        ("page", "contract", {"project": "outro"}),
        ("page", "recording", {}),
        ("audio", "contract", {}),
        ("original", "LEI-1-2000#ART-1", {}),
    ],
)
def test_what_does_not_exist_is_not_found(client, planted, kind, unit, params):
    assert get(client, planted, kind, unit, **params).status_code == 404


def test_a_hidden_unit_looks_like_one_that_does_not_exist(client, planted):
    hidden, absent = (
        client.get("/v1/evidence/original", params={"unit_id": unit})
        for unit in (planted.units["act"], "LEI-1-2000#ART-1")
    )
    assert (hidden.status_code, hidden.text) == (absent.status_code, absent.text)


def test_an_original_is_a_download_and_never_a_page(tmp_path):
    home = lexical_home(tmp_path)
    html = "<html><body><p>Ata da reunião.</p><script>alert(1)</script></body></html>"
    [(_, document)] = hold_text(home, 'ata "nº 1".html', html)
    response = client_of(home).get("/v1/evidence/original", params={"unit_id": document.chunks[0].chunk_id})
    assert (response.text, response.headers["content-type"]) == (html, "application/octet-stream")
    assert (
        response.headers["content-disposition"] == "attachment; filename*=utf-8''ata%20%22n%C2%BA%201%22.html"
    )


def test_a_gazette_is_withheld_when_another_act_in_it_was_removed(tmp_path):
    home = lexical_home(tmp_path)
    other = LAW.replace("99.101", "99.102").replace("calçada", "varanda")
    held = hold(home, pdf(home, "diario.pdf", [line for line in (LAW + other).splitlines() if line]))
    assert len(held) == 2
    client, unit = client_of(home), {"unit_id": "LEI-99101-2030#ART-2"}
    # A restricted copy of the other act takes nothing from the public.
    lines = [line for line in other.splitlines() if line]
    hold(home, pdf(home, "sigilo.pdf", [*lines, "Art. 4º Fica sob sigilo."]), sensitivity="Confidencial")
    assert client.get("/v1/evidence/original", params=unit).content.startswith(b"%PDF")

    SourceLog(home.engine).mark_changed([held[0][0].source_id])
    text = client.get("/v1/evidence/original", params=unit).text
    assert ("calçada" in text, "varanda" in text) == (True, False)
    assert client.get("/v1/evidence/page", params=unit).status_code == 403
