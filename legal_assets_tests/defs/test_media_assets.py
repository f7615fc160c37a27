from legal_assets import LegalQueryResource
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.speakers import name_speaker
from legal_assets.storage.home import Home
from legal_assets_tests.defs.runs import latest_run
from legal_assets_tests.shared import shared_path


def test_a_scan_and_a_recording_are_cited_by_box_and_second(home):
    scan = shared_path("corpus/scans/cachoeiro_lei_7674_2019.jpg")
    recording = shared_path("corpus/audio/clips/lapsbm_0061.wav")
    # No engine is ever this sure, so every unit is sent for review.
    with (home.path / "config.toml").open("a") as config:
        config.write("[ocr]\nmin_confidence = 1.0\n[asr]\nmin_confidence = 1.0\n")
    result = ingest(Home(home.path), [scan, recording])
    run = latest_run(home)

    law, hearing = (entry["document_id"] for entry in result["documents"])
    assert law.endswith("LEI-7674-2019")
    for asset in ("ocr_units", "asr_units"):
        assert f"{asset}.minimum_confidence" in run.failed_checks
        assert "](data:image/" in run.metadata[asset]["low_confidence_sample"]

    name_speaker(home, "default", hearing, "spk_1", "Testemunha")
    corpus = LegalQueryResource(home=str(home.path))
    [seen] = corpus.search("esta lei entra em vigor", 1, documents=[law])["hits"]
    [heard] = corpus.search("o que foi dito", 1, documents=[hearing])["hits"]
    assert (seen["citation"]["type"], seen["citation"]["page"], len(seen["citation"]["bbox"])) == (
        "image",
        1,
        4,
    )
    assert heard["citation"]["type"] == "av"
    assert heard["citation"]["label"].endswith(f"{heard['time_range']}, Testemunha")
