"""Citations as lawyers write them: pointing backwards, with noise inside, in lists and in short forms."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.references import find_references
from legal_assets.references.cleaning import Cleaned

SHORT = {
    "LEI-21310-2031": "A",
    "LEI-21877-2033": "B",
    "LEI-8078-1990": "CDC",
    "LEI-10406-2002": "CC",
    "LEI-13105-2015": "CPC",
    "DL-2848-1940": "CP",
    "DL-3689-1941": "CPP",
    "CF-1988": "CF",
    None: "?",
}


def cited(text):
    """In short: "A:4#PAR-2" is § 2º of art. 4º of the act that the text calls {A}."""
    text = text.format(A="Lei nº 21.310/2031", B="Lei nº 21.877/2033")
    found = []
    for one in find_references(text):
        assert one.text == text[one.start : one.end]
        act = SHORT.get(one.act_id, one.act_id)
        if one.case:
            found.append(f"{one.case.tribunal or '?'}:{one.case.numero}")
        else:
            found += [f"{act}:{each.span_id.removeprefix('ART-')}" for each in one.provisions] or [act]
    return " ".join(found)


BACKWARDS = [
    ("O art. 4º da {A} (com a redação dada pela {B}) vale, e o art. 9º da mesma lei também.", "A:4 B A:9"),
    ("O art. 4º da {A}, incluído pela {B}, vale, como o art. 9º do mesmo diploma legal.", "A:4 B A:9"),
    ("O art. 4º da {A}, na redação da {B}, vale. Ver o art. 9º da referida norma.", "A:4 B A:9"),
    ("A {A}, alterada pelo art. 2º da {B}, vale. Ver o art. 9º dessa lei.", "A B:2 A:9"),
    ("A {A}, que revogou a {B}, vale. Ver o art. 9º da citada lei.", "A B A:9"),
    ("A {A}, regulamentada pelo Decreto 9/2032, e o art. 3º do mesmo decreto.", "A DEC-9-2032 DEC-9-2032:3"),
    ("O art. 1º da {A} e o art. 2º da {B}, além do art. 9º da mesma lei.", "A:1 B:2 B:9"),
    ("A {A} vale. O Estatuto Social repete a regra, e o art. 9º do mesmo diploma multa.", "A ?:9"),
    ("A {A} vale. A convenção de condomínio repete, e o art. 9º da mesma norma multa.", "A ?:9"),
    ("A {A} vale. A lei municipal repete, e o art. 9º da referida lei multa.", "A ?:9"),
    ("A {A} vale. O regimento interno repete, e o art. 9º da referida lei multa.", "A A:9"),
    ("O art. 14 do CDC rege o contrato, como o art. 18 do mesmo diploma.", "CDC:14 CDC:18"),
    ("A {A} e o Código Penal valem, como o art. 9º da mesma lei.", "A CP ?:9"),
    ("Vale o art. 1º do CP, como o art. 9º do mesmo Codex.", "CP:1 CP:9"),
    ("Vale o art. 1º da CF, como o art. 5º da mesma Carta.", "CF:1 CF:5"),
    ("Vale a {A}. Ver o art. 9º da lei em comento e o art. 8º do diploma supracitado.", "A A:9 A:8"),
    ("Vale a {A}. Ver o art. 9º da lei acima mencionada.", "A A:9"),
    ("Vale a {A}. Ver o art. 9º da lei citada pelo réu.", "A ?:9"),
    ("Vale a {A}. Ver o art. 9º da lei.", "A ?:9"),
    ("Vale a {A}. A mesma lei, no art. 9º, multa.", "A A:9"),
    ("Vale a {A}." + " Nada mais." * 400 + " Ver o art. 9º da mesma lei.", "A ?:9"),
    ("Ver o art. 9º da mesma lei, e a {A}.", "?:9 A"),
    ("São dez dias ({A}, art. 4º). É diária (idem, art. 9º, § 2º).", "A:4 A:9#PAR-2"),
    ("São dez dias ({A}, art. 4º). É diária (Ibid., art. 9º). E dobra (ibidem, § 2º).", "A:4 A:9 A:9#PAR-2"),
    ("São dez dias ({A}, art. 4º). É diária (art. 9º, idem).", "A:4 A:9"),
    ("São dez dias ({A}, art. 4º). É diária (lei cit., art. 9º).", "A:4 A:9"),
    ("A {A} vale, e o art. 9º dela multa, como o art. 8º deste diploma legal.", "A A:9 A:8"),
    ("Diz a {A}: “vale a {B}, salvo o art. 9º desta lei”.", "A B ?:9"),
    ("Vale a {B}, salvo o art. 9º desta Lei.", "B ?:9"),
    ("A {A} alterou a {B}. O art. 9º desta última multa.", "A B B:9"),
    ("A {A} convive com a {B}. O art. 9º daquela lei multa.", "A B ?:9"),
    ("A {A} e a {B} valem. O art. 9º da mesma lei multa.", "A B ?:9"),
    ("Ver o art. 4º do CPC e o art. 9º do mesmo Estatuto Processual.", "CPC:4 CPC:9"),
    ("O art. 4º da {A} vale, como o § 2º deste artigo.", "A:4 A:4#PAR-2"),
    ("Diz o art. 4º da {A}: “vale o art. 5º, salvo o § 2º deste artigo”.", "A:4 ?:5"),
    ("O art. 4º da {A} vale. O mesmo artigo, no § 2º, também.", "A:4 A:4#PAR-2"),
    ("A Lei das Feiras, {A}, vale. Ver o art. 9º da Lei das Feiras.", "A A:9"),
    ("A Súmula 479 do STJ vale, como a Súmula 297 da mesma Corte.", "STJ:479 STJ:297"),
    ("A Súmula 479 do STJ vale. O STF editou a Súmula 297 da mesma Corte.", "STJ:479 ?:297"),
    ("Ver a {A} e o REsp 1.234/SP (idem, art. 9º).", "A STJ:1234 ?:9"),
    ("O art. 4º da {A} vale, e o § 2º do mesmo artigo também.", "A:4 A:4#PAR-2"),
    ("O art. 4º, I, da {A} vale. Já o inciso II do referido dispositivo legal não.", "A:4#INC-I A:4#INC-II"),
    (
        "O art. 4º, § 1º, I, da {A} vale, e o inciso II do mesmo parágrafo não.",
        "A:4#PAR-1#INC-I A:4#PAR-1#INC-II",
    ),
    ("O art. 4º, § 1º, da {A} vale. O caput desse artigo não.", "A:4#PAR-1 A:4"),
    ("O art. 4º da {A} vale. Seu parágrafo único não.", "A:4 A:4#PAR-UNICO"),
    ("O art. 4º da {A}, cujo § 1º vale.", "A:4 A:4#PAR-1"),
    ("O art. 4º da {A}, incluído pelo art. 1º da {B}, e o § 2º do mesmo artigo.", "A:4 B:1 A:4#PAR-2"),
    ("Os arts. 4º e 5º da {A} valem, e o § 2º do mesmo artigo também.", "A:4 A:5"),
    ("O art. 4º da {A} vale. A cláusula 3ª do contrato, em seu § 2º, não.", "A:4"),
    ("O art. 10 do ADCT vale, como o § 1º do mesmo artigo.", "CF:ADCT#ART-10 CF:ADCT#ART-10#PAR-1"),
    ("Vale o art. 1º da {A}. Seu art. 4º fixa o prazo.", "A:1 A:4"),
    ("Vale a {A}, cujo art. 4º fixa o prazo.", "A A:4"),
    ("O CDC protege o comprador ao prever, em seu artigo 18, a troca.", "CDC CDC:18"),
    ("A {A} convive com a {B}. Seu art. 4º fixa o prazo.", "A B ?:4"),
    ("Vale a {A}. O regulamento é claro. Seu art. 4º fixa o prazo.", "A ?:4"),
    (
        "O art. 14 do CDC e o art. 186 do CC valem. O referido art. 14, § 3º, é claro.",
        "CDC:14 CC:186 CDC:14#PAR-3",
    ),
    ("O art. 14 do CDC e o art. 14 do CC valem. O citado art. 14 é claro.", "CDC:14 CC:14 ?:14"),
    ("Vale a {A}. O art. 9º da Lei 21.310 multa.", "A A:9"),
    ("O art. 9º da Lei n. 21310 multa. Trata-se da {A}.", "A:9 A"),
    ("A {A} e a Lei 21.310/1950 valem. O art. 9º da Lei 21.310 multa.", "A LEI-21310-1950 ?:9"),
    ("Vale a {A}. O art. 9º do Decreto 21.310 e o art. 2º da Lei Municipal 21.310 não.", "A ?:9 ?:2"),
    ("A {A} (“Lei das Feiras”) vale. Ver o art. 9º da Lei das Feiras.", "A A:9"),
    ("A {A} (Lei das Feiras - LF) vale. Ver o art. 9º da LF.", "A A:9"),
    ("A {A}, doravante denominada “LGF”, vale. Ver LGF, art. 9º.", "A A:9"),
    ("A {A}, conhecida como Marco das Feiras, vale. Ver o art. 9º do Marco das Feiras.", "A A:9"),
    ("O Estatuto do Feirante ({A}) vale. Ver o art. 9º do Estatuto do Feirante.", "A A:9"),
    ("O art. 2º da Lei das Feiras ({A}) vale. Ver o art. 9º da lei das feiras.", "A:2 A:9"),
    ("O art. 2º da Lei de Licitações ({A}) vale. Ver o art. 9º da Lei de Licitações.", "A:2 A:9"),
    (
        "A {A} (“Lei”) vale. Ver o art. 9º da Lei, o art. 1º da {B} e o art. 3º da Lei Orgânica.",
        "A A:9 B:1 ?:3",
    ),
    ("Valem a {A}, a Lei das Feiras e o art. 9º da Lei das Feiras.", "A ?:9"),
    ("Vale o Tema 1995 do STJ. O Tema 1995 é claro, e o Tema 12 não.", "STJ:1995 STJ:1995 ?:12"),
    ("Valem a Súmula 7/STJ e a Súmula 7/STF. A Súmula 7 é clara.", "STJ:7 STF:7 ?:7"),
    ("A {A} fixa¹, e a {B} não.\n\n¹ Ver o art. 4º da referida lei.", "A B A:4"),
    ("A {A} fixa[^a].\n\n[^a]: Ver a {B}.\n\nO art. 4º da mesma lei vale.", "A B A:4"),
    ("Um[1] e dois[2]. Vale a {B}.\n[1] {A}, art. 2º.\n[2] Idem, art. 4º.", "B A:2 A:4"),
    ("A {A}[1] e dois[2].\n[1] SILVA, Feiras, p. 2.\n[2] Idem, art. 4º.", "A ?:4"),
    ("A {A}[1] fixa.\n[1] Ver a {B} e o art. 4º da mesma lei.", "A B B:4"),
]
NOISE = [
    ("o art. 4º da “{A}”", "A:4"),
    ("o “art. 4º” da {A}", "A:4"),
    ('o "Código Civil", art. 186', "CC:186"),
    ("o art. 5º da assim chamada “Lei Anticorrupção”", "LEI-12846-2013:5"),
    ("o ar-\ntigo 4º da Lei Comple-\r\n  mentar nº 310/2031", "LC-310-2031:4"),
    ("O AR-\nTIGO 14 DO CÓDIGO DE DEFESA DO CONSU-\nMIDOR", "CDC:14"),
    ("o art. 337-\nE do Decreto-\nLei 2.848/\n1940", "CP:337-E"),
    ("o art.\n   14  do\r\nCDC", "CDC:14"),
    ("o ar\xadti\xadgo 14 do Có\xaddi\xad\ngo Ci\u200bvil", "CC:14"),
    ("o art. 14 do Co\u0301digo Civil", "CC:14"),
    ("o art. 14¹ da {A}²³, e o art. 15[3] do CDC e o art. 16[^n] do CDC", "A:14 CDC:15 CDC:16"),
    ("o **art. 12**, _caput_, da __{A}__ e o <b>art. 2º</b> do `CDC`", "A:12 CDC:2"),
    ("o [**art. 17**](https://example.org/a_(b).htm) da [{A}](https://example.org/lei-9.htm)", "A:17"),
    ("> o art\\. 14\n> do CDC", "CDC:14"),
    ("o [REsp](https://example.org) **1.234**/SP e a Sú\xadmula *7* do S.T.J.", "STJ:1234 STJ:7"),
    (
        "o art. 14(1) do CDC, o art. 15 – caput – do CDC e o art. 16, já citado, do CDC",
        "CDC:14 CDC:15 CDC:16",
    ),
    ("o art. 155 (fato 1), ao menos por dez vezes, nos termos do art. 71, ambos do CP", "CP:155 CP:71"),
    ("o art. 5º, nos termos do art. 71 do CP", "?:5 CP:71"),
    ("o art. 12 (caput e § 3º) da {A}", "A:12 A:12#PAR-3"),
    ("os arts. 12 (incisos I e II) e 13 (§ 1º) da {A}", "A:12#INC-I A:12#INC-II A:13#PAR-1"),
    ("o art. 155, § 4º, por três vezes, do Código Penal", "CP:155#PAR-4"),
    ("o art. 155, por 3 (três) vezes, em continuidade delitiva, do CP", "CP:155"),
    ("o art. 157, § 2º, II (2x), e art. 129 (duas vezes), todos do CP", "CP:157#PAR-2#INC-II CP:129"),
    ("o art. 121, § 2º, IV, na forma tentada, do CP", "CP:121#PAR-2#INC-IV"),
]
LISTS = [
    ("b) a pena, pela {A}, art. 17;\nc) o regime.", "A:17"),
    ("b) a pena, pela {A}, art. 17, II; e c) o regime.", "A:17#INC-II"),
    ("b) a pena, pela {A}, art. 17\nc) O regime", "A:17"),
    ("b) a pena, pela {A}, art. 17,\nc) o regime", "A:17"),
    ("1. a citação, CPC, art. 246;\n2. a procedência.", "CPC:246"),
    ("1) A citação, CPC, art. 246; e\n2) A procedência.", "CPC:246"),
    ("1.1. A citação, CPC, art. 246;\n1.2. A procedência.", "CPC:246"),
    ("1. conforme STJ, Súms. 5 e 7,\n2. a procedência", "STJ:5 STJ:7"),
    ("I - a citação, CPC, art. 246;\nII - a procedência.", "CPC:246"),
    ("i) a citação, CPC, art. 246; ii) a procedência.", "CPC:246"),
    ("I. a citação, CPC, art. 246;\nII. A procedência.", "CPC:246"),
    ("cabe recurso (CF, art. 105, III,\nc) porque há dissídio", "CF:105#INC-III#ALI-c"),
    ("o art. 105, III, c) da CF", "CF:105#INC-III#ALI-c"),
    ("Ver CPC, arts. 246 e\n247. A ré foi citada.", "CPC:246 CPC:247"),
]
SHORT_FORMS = [
    ("o art. 155, § 4º, n/f do art. 71, ambos do CP", "CP:155#PAR-4 CP:71"),
    ("o art. 155 c.c. art. 14, II, n.f. art. 69, todos do C.P.", "CP:155 CP:14#INC-II CP:69"),
    ("o art. 186 do C.C. e o art. 300 do C. P. C., e o art. 5º da C.F./88", "CC:186 CPC:300 CF:5"),
    ("ART. 155 C.C. ART. 14 DO CP", "CP:155 CP:14"),
    (
        "o art. 186 do Cód. Civil e o art. 300 do Cód. de Proc. Civ. e o art. 5º da Const. Federal",
        "CC:186 CPC:300 CF:5",
    ),
    (
        "o art. 41 do Cod. Proc. Penal, o art. 6º do Cód. Def. Consumidor e o art. 1º do C. Civil",
        "CPP:41 CDC:6 CC:1",
    ),
    ("o art. 14 da L. 8.078/90 e o art. 2º da Lei Compl. nº 310/2031", "CDC:14 LC-310-2031:2"),
    ("(RTJ 164/793; RT 734/468)", "STF:164/793 ?:734/468"),
    ("Fundamento: Art. 14 CDC; Art. 186 CC.", "CDC:14 CC:186"),
    ("os arts. 186 e 14 do Código Civil e do CDC, respectivamente", "CC:186 CDC:14"),
    (
        "os arts. 5º, X, 186 e 14, § 1º, respectivamente, da CF, do CC e do CDC",
        "CF:5#INC-X CC:186 CDC:14#PAR-1",
    ),
    ("os arts. 1º e 2º das Leis 21.310/2031 e 21.877/2033, respectivamente", "A:1 B:2"),
    ("os arts. 186, 187 e 14 do CC e do CDC, respectivamente", "?:186 ?:187 ?:14 CC CDC"),
    ("as Súmulas 7 e 279 do STJ e do STF, respectivamente", "STJ:7 STF:279"),
    ("A Lei Orgânica das Feiras, 21.742/2031, regula", "LEI-21742-2031"),
    ("o art. 2º da Lei das Feiras (nº 21.310/2031)", "A:2"),
    ("o art. 2º da Lei Orgânica do Município, nº 21.310/2031", "?:2"),
    ("BRASIL. Lei nº 21.310, de 5 de março de 2031. Art. 4º, § 2º.", "A:4#PAR-2"),
    ("BRASIL. Lei nº 21.310, de 5 de março de 2031. Dispõe sobre feiras. Art. 4º. Disponível em: x", "A:4"),
    ("BRASIL. Código Civil. Art. 186.", "CC:186"),
    ("BRASIL. Lei nº 10.406, de 10 de janeiro de 2002. Institui o Código Civil. Art. 186.", "CC:186"),
    ("BRASIL. Lei nº 21.310, de 5 de março de 2031. Altera a Lei nº 21.877/2033. Art. 4º.", "A:4"),
    ("o art. 2º da Lei do Pão Artesanal (nº 21.310/2031)", "A:2"),
    ("Lei nº 21.310/2031. Art. 4º. O prazo é de dez dias.", "A"),
]


@pytest.mark.parametrize(
    ("text", "expected"), [*BACKWARDS, *NOISE, *LISTS, *SHORT_FORMS], ids=lambda one: one[:70]
)
def test_what_is_cited(text, expected):
    assert cited(text) == expected


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("arts. 15-17", "ART-15 ART-16 ART-17"),
        ("artigos 15 – 16", "ART-15 ART-16"),
        ("arts. 1.022/1.023", "ART-1022 ART-1023"),
        ("art. 5º, §§ 1º-3º,", "ART-5#PAR-1 ART-5#PAR-2 ART-5#PAR-3"),
        ("art. 5º, I-III,", "ART-5#INC-I ART-5#INC-II ART-5#INC-III"),
    ],
)
def test_a_dash_makes_a_range(text, spans):
    [reference] = find_references(f"os {text} do CDC")
    assert (reference.act_id, reference.span_ids) == ("LEI-8078-1990", spans.split())


def test_a_decision_as_case_law_sites_print_it():
    [one] = find_references(
        "(STJ - REsp: 2106600 SP 2023/0393714-0, Relator.: Ministra FULANA DE TAL, "
        "Data de Julgamento: 11/03/2024, T3 - TERCEIRA TURMA, Data de Publicação: DJe 14/03/2024)"
    )
    case = one.case
    assert (case.uf, case.relator, case.date, case.orgao) == ("SP", "FULANA DE TAL", "2024-03-11", "3ª Turma")


NOISY = "art|igo|C.|P.| |  |\n|\r\n|-|\xad|*|_|`|¹|[1]|[|]|(x)|>|\\|.|<b>|\u0301|14".split("|")


@settings(max_examples=500)
@given(st.lists(st.sampled_from(NOISY), max_size=14).map("".join))
def test_every_kept_character_maps_to_itself(text):
    cleaned = Cleaned(text)
    spans = [cleaned.span(at, at + 1) for at in range(len(cleaned.text))]
    assert "".join(text[start:end] for start, end in spans) == cleaned.text
    assert [cleaned.position(start) for start, _ in spans] == list(range(len(cleaned.text)))
