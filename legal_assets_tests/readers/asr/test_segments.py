import pytest

from legal_assets.readers.asr import transcript_document
from legal_assets.readers.asr.segments import Phrase, Word, join_phrases
from legal_assets.settings.ingesting import AsrSettings


def phrase(text, start_s, probability=0.9):
    """One second a word."""
    return Phrase(
        [Word(f" {word}", start_s + i, start_s + i + 1, probability) for i, word in enumerate(text.split())]
    )


@pytest.mark.parametrize(
    ("first", "second", "pause", "speakers", "count"),
    [
        ("Eu estava", "em casa.", 0.5, [1, 1], 1),
        ("Eu estava", "em casa.", 3, [1, 1], 2),
        ("Eu estava", "em casa.", 0.5, [1, 2], 2),
        ("Não vi.", "Saí cedo.", 0, [1, 1], 2),
        ("Vi Dr.", "Silva ali.", 0, [1, 1], 1),
        ("No art.", "5º dela.", 0, [1, 1], 1),
    ],
)
def test_where_a_segment_ends(first, second, pause, speakers, count):
    segments = join_phrases([phrase(first, 0), phrase(second, 2 + pause)], speakers, AsrSettings())
    assert len(segments) == count
    assert " ".join(segment.text for segment in segments) == f"{first} {second}"
    assert (segments[0].start_s, segments[-1].end_s) == (0, 4 + pause)


def test_a_sentence_that_never_ends_is_cut():
    segments = join_phrases([phrase("e então", 2 * i) for i in range(40)], [1] * 40, AsrSettings())
    assert [segment.end_s for segment in segments] == [30, 60, 80]


def test_an_unsure_number_is_flagged():
    (segment,) = join_phrases([phrase("Paguei 500.", 0, probability=0.3)], [1], AsrSettings())
    assert (segment.confidence, segment.flags) == (0.3, ["doubtful_number: 500"])


def test_the_document_has_one_chunk_a_segment():
    segments = join_phrases([phrase("Jura dizer?", 760), phrase("Juro.", 763.5)], [1, 2], AsrSettings())
    document = transcript_document(segments, "audiencia", "audiencia.mp3")
    assert document.integrity_problem() is None
    assert [(c.chunk_id, c.media, c.time_range, c.speaker_label) for c in document.chunks] == [
        ("audiencia#SEG-1", "av", "00:12:40-00:12:42", "spk_1"),
        ("audiencia#SEG-2", "av", "00:12:43-00:12:45", "spk_2"),
    ]
