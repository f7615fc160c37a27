import pytest

from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.settings import Settings
from legal_assets.statutes.effects import find_effects
from legal_assets_tests.shared import shared_path

LAW = "LEI Nº 13.000, DE 10 DE JUNHO DE 2014"
AT_ONCE = "na data de sua publicação"


@pytest.fixture
def effects_of(tmp_path):
    def parse(body, epigraph=LAW, in_force=AT_ONCE):
        path = tmp_path / "lei.txt"
        closing = f"Art. 2º Esta Lei entra em vigor {in_force}."
        path.write_text(f"{epigraph}\nDispõe sobre testes.\nArt. 1º {body}\n{closing}\n", encoding="utf-8")
        [document] = parse_file(InputFile(path.name, path), Settings())
        return find_effects(document)

    return parse


def targets(effects):
    return " ".join("#".join(filter(None, (one.target_document, one.target_provision))) for one in effects)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Fica revogada a Lei nº 1.111, de 1950.", "LEI-1111-1950"),
        ("A Lei nº 1.111, de 1950, fica revogada.", "LEI-1111-1950"),
        ("Revogam-se as Leis nºs 1.111, de 1950, e 2.222, de 1954.", "LEI-1111-1950 LEI-2222-1954"),
        ("Revogam-se as disposições em contrário, em especial a Lei nº 1.111, de 1950.", "LEI-1111-1950"),
        (
            "Ficam revogados o § 1º do art. 2º da Lei nº 1.111, de 1950, e o Decreto-Lei nº 200, de 1967.",
            "LEI-1111-1950#ART-2#PAR-1 DL-200-1967",
        ),
        (
            "Revoga-se o art. 3º da Lei nº 1.111, de 1950, com a redação dada pela Lei nº 2.222, de 1954.",
            "LEI-1111-1950#ART-3",
        ),
        ("Fica revogada a Lei nº 1.111, de 1950, que altera a Lei nº 2.222, de 1954.", "LEI-1111-1950"),
        (
            "Ficam revogados:\nI - a Lei nº 1.111, de 1950;\nII - (VETADO);\nIII - o art. 4º do CP.",
            "LEI-1111-1950 DL-2848-1940#ART-4",
        ),
        (
            "Ficam revogados os seguintes dispositivos da Lei nº 1.111, de 1950:\nI - o art. 3º; e\n"
            "II - os seguintes dispositivos do art. 5º:\na) o § 1º; e\nb) o inciso II do caput.",
            "LEI-1111-1950#ART-3 LEI-1111-1950#ART-5#PAR-1 LEI-1111-1950#ART-5#INC-II",
        ),
        ("Revogam-se as disposições em contrário.", ""),
        ("Ficam revogadas as isenções previstas no art. 14 da Lei nº 1.111, de 1950.", ""),
        ("Fica revogada a Tabela V do Anexo IV da Lei nº 1.111, de 1950.", ""),
        ("A licença será revogada nos casos da Lei nº 1.111, de 1950.", ""),
        ("Não fica revogada a Lei nº 1.111, de 1950.", ""),
    ],
)
def test_what_a_clause_repeals(effects_of, body, expected):
    assert targets(effects_of(body)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "Fica revogada, a partir de 1º de maio de 2090, a {}.",
            ("a partir de 1º de maio de 2090", "2090-05-01", True),
        ),
        (
            "Fica revogada a {}, após decorridos 2 (dois) anos da publicação oficial desta Lei.",
            ("após decorridos 2 (dois) anos da publicação oficial desta Lei", "2016-06-10", True),
        ),
        ("Concluída a transição, ficará revogada a {}.", ("Concluída a transição", None, False)),
        (
            "Fica revogada a {}, na parte em que trata de taxas.",
            ("na parte em que trata de taxas", "2014-06-10", False),
        ),
        (
            "Fica revogada a {}, mantidos os efeitos já produzidos.",
            ("mantidos os efeitos já produzidos", "2014-06-10", True),
        ),
    ],
)
def test_conditions(effects_of, body, expected):
    [effect] = effects_of(body.format("Lei nº 1.111, de 1950"))
    assert (effect.condition, effect.effective_on, effect.certain) == expected


def test_a_list_may_name_its_act_only_at_the_end(effects_of):
    effects = effects_of(
        "Revogam-se o art. 4º; o § 1º do art. 9º; o art. 12; todos da Lei nº 1.111, de 1950."
    )
    assert [one.target_provision for one in effects] == ["ART-4", "ART-9#PAR-1", "ART-12"]


def test_an_exception_is_spared(effects_of):
    [effect] = effects_of("Fica revogada a Lei nº 1.111, de 1950, exceto os arts. 2º e 5º.")
    assert (effect.target_provision, effect.excepted, effect.certain) == (None, ("ART-2", "ART-5"), True)


def test_a_list_of_exceptions_is_not_a_list_of_repeals(effects_of):
    [effect] = effects_of(
        "Fica revogada a Lei nº 1.111, de 1950, exceto:\nI - o art. 2º da Lei nº 1.111, de 1950."
    )
    assert (effect.target_provision, effect.certain) == (None, False)


def test_nothing_holds_during_the_vacatio_legis(effects_of):
    [effect] = effects_of(
        "Revoga-se a Lei nº 1.111, de 1950.", in_force="após 30 (trinta) dias de sua publicação"
    )
    assert effect.effective_on == "2014-07-10"


def test_a_medida_provisoria_settles_nothing(effects_of):
    epigraph = "MEDIDA PROVISÓRIA Nº 900, DE 17 DE OUTUBRO DE 2019"
    [effect] = effects_of("Revoga-se a Lei nº 1.111, de 1950.", epigraph)
    assert not effect.certain


def test_dots_and_labels_change_nothing(effects_of):
    effects = effects_of(
        "O art. 5º da Lei nº 1.111, de 1950, passa a vigorar com a seguinte redação:\n"
        "“Art. 5º ..........\n§ 1º O prazo é de dez dias.\n§ 2º (Revogado).\n§ 3º (VETADO).” (NR)"
    )
    assert [(one.kind, one.target_provision) for one in effects] == [
        ("rewrites", "ART-5#PAR-1"),
        ("repeals", "ART-5#PAR-2"),
    ]


def test_lei_14133():
    path = shared_path("corpus/laws/txt/lei_14133_2021.txt")
    [document] = parse_file(InputFile(path.name, path), Settings())
    effects = {(one.target_document, one.target_provision): one for one in find_effects(document)}
    assert effects["DL-2848-1940", "ART-337-E"].kind == "inserts"
    assert effects["LEI-8987-1995", "ART-2#INC-II"].kind == "rewrites"
    assert effects["LEI-8666-1993", "ART-89"].through == "ART-108"
    assert effects["LEI-8666-1993", None].condition == "em 30 de dezembro de 2023"
    assert ("LEI-12462-2011", None) not in effects
