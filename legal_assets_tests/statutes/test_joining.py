import pytest

from legal_assets.core.located import Line, Reading, Region
from legal_assets.statutes.structure.joining import LONGEST_PARAGRAPH, join_lines
from legal_assets_tests.statutes.invented import OPENING, by_id, documents_of, lines_of


@pytest.mark.parametrize(
    ("printed", "paragraphs"),
    [
        (
            ["Art. 1º O prazo do", "§ 2º do art. 3º é dobrado."],
            ["Art. 1º O prazo do § 2º do art. 3º é dobrado."],
        ),
        (["I - nos termos do", "§ 2º.", "II - outro."], ["I - nos termos do § 2º.", "II - outro."]),
        (["(art. 188, inciso", "I)."], ["(art. 188, inciso I)."]),
        (["I - um; e", "II - dois."], ["I - um; e", "II - dois."]),
        (["Art. 1º A lici-", "tação é pública."], ["Art. 1º A licitação é pública."]),
        (["Art. 1º Aplica-", "se o prazo."], ["Art. 1º Aplica-se o prazo."]),
        (["O Decreto-", "Lei vale."], ["O Decreto-Lei vale."]),
        (["Há matéria-prima e matéria-", "prima."], ["Há matéria-prima e matéria-prima."]),
        (["§ 1º Vale. Art. 6º A feira abre."], ["§ 1º Vale.", "Art. 6º A feira abre."]),
        (["com a seguinte", 'redação: "Cria feiras."'], ["com a seguinte redação:", '"Cria feiras."']),
    ],
)
def test_printed_lines_become_paragraphs(printed, paragraphs):
    assert [paragraph.text for paragraph in join_lines([Line(text, None) for text in printed])] == paragraphs


def test_an_endless_paragraph_is_cut_between_sentences():
    paragraphs = join_lines([Line(" ".join(["A feira abre cedo."] * 1000))])
    assert sum(p.text.count("cedo.") for p in paragraphs) == 1000
    assert all(len(p.text) <= LONGEST_PARAGRAPH and p.text.endswith("cedo.") for p in paragraphs)


def test_a_provision_has_one_region_for_each_page_and_column():
    def at(text, page, x, y):
        return Line(text, text.startswith("Art"), Region(page, (x, y, x + 200, y + 10), (600, 800)))

    lines = [
        at("Art. 1º A", 1, 50, 760),
        at("feira", 1, 50, 772),
        at("abre", 1, 320, 40),
        at("cedo.", 2, 50, 40),
    ]
    (document,) = documents_of(Reading(lines_of(OPENING) + lines))
    assert [(region.page, region.bbox) for region in by_id(document)["ART-1"].regions] == [
        (1, (50, 760, 250, 782)),
        (1, (320, 40, 520, 50)),
        (2, (50, 40, 250, 50)),
    ]


def test_a_scan_keeps_its_engine_and_doubts():
    body = (
        "Artigo 1º - Fica criada a feira.\n§ 1º - Custa R$ 8,00.\nArtigo 2º - Esta lei entra em vigor hoje."
    )
    lines = lines_of(OPENING + body, engine="rapidocr", confidence=0.9)
    lines[4].confidence, lines[4].flags = 0.5, ["amount"]
    doubtful = by_id(documents_of(Reading(lines))[0])["ART-1#PAR-1"]
    assert (doubtful.media, doubtful.engine, doubtful.confidence) == ("image", "rapidocr", 0.5)
    assert doubtful.flags == ["amount"]
