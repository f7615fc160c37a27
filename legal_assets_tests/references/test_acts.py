import pytest

from legal_assets.references import find_acts


def ids(text, year=None):
    return [mention.act_id for mention in find_acts(text, year)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lei nº 8.666, de 21 de junho de 1993", "LEI-8666-1993"),
        ("Lei 8666/93", "LEI-8666-1993"),
        ("LEI N. 9.507, DE 12.11.97", "LEI-9507-1997"),
        ("Lei n.º 9.507 de 1997", "LEI-9507-1997"),
        ("Lei no 9.507, de 12 de novembro de 1.997", "LEI-9507-1997"),
        ("Lei n . 9.507 / 1997", "LEI-9507-1997"),
        ("Lei Federal n° 12.550. de 2011", "LEI-12550-2011"),
        ("Decreto-lei n. 2.848", "DL-2848-1940"),
        ("Decreto -Lei nº 200/67", "DL-200-1967"),
        ("Dec. 10.024/2019", "DEC-10024-2019"),
        ("Decreto Legislativo nº 6, de 2020", "DLG-6-2020"),
        ("LC 123/06", "LC-123-2006"),
        ("Medida Provisória no 2.185-35, de 24 de agosto de 2001", "MP-2185-35-2001"),
        ("Emenda Constitucional nº 85, de 2015", "EC-85-2015"),
        ("INSTRUÇÃO NORMATIVA SEGES/ME Nº 65, DE 7 DE JULHO DE 2021", "SEGES-ME-IN-65-2021"),
        ("Resolução Normativa nº 414/2010 da ANEEL", "ANEEL-RES-414-2010"),
        ("Portaria nº 77, de 2018", "PORTARIA-77-2018"),
        ("Código Penal", "DL-2848-1940"),
        ("Código Penal Militar", "DL-1001-1969"),
        ("estatuto da crianca e do adolescente", "LEI-8069-1990"),
        ("Lei de Introdução ao Código Civil", "DL-4657-1942"),
        ("LGPD", "LEI-13709-2018"),
        ("CF/88", "CF-1988"),
        ("CPC/15", "LEI-13105-2015"),
        ("CPC/73", "LEI-5869-1973"),
        ("CC/16", "LEI-3071-1916"),
        ("Código Civil de 1916", "LEI-3071-1916"),
        ("Constituição de 1946", "CF-1946"),
        # A name beside a number is one mention, and the number wins.
        ("Decreto-Lei nº 2.848, de 7 de dezembro de 1940 (Código Penal)", "DL-2848-1940"),
        ("Lei nº 3.071, de 1º de janeiro de 1916 - Código Civil", "LEI-3071-1916"),
        ("Código Civil (Lei nº 3.071/1916)", "LEI-3071-1916"),
        ("Consolidação das Leis do Trabalho (CLT), aprovada pelo Decreto-Lei nº 5.452", "DL-5452-1943"),
        # Never taken for a federal act.
        ("Lei nº 10.177/98 do Estado de São Paulo", "SP-LEI-10177-1998"),
        ("Lei Distrital 4.000/07", "DF-LEI-4000-2007"),
        ("Lei nº 1.319/64, do Município de Araraquara", "ARARAQUARA-LEI-1319-1964"),
        ("Lei Estadual nº 8.666/93", None),
        ("Lei Municipal nº 8.078", None),
        ("Constituição Estadual", None),
        ("Código Civil português", None),
        # Found, and left unresolved.
        ("Lei de Licitações", None),
        ("Regimento Interno do STJ", None),
        ("Lei nº 4.321", None),
    ],
)
def test_a_whole_mention_gives_its_id(text, expected):
    sentence = f"Vale a {text}; nada mais."
    [mention] = find_acts(sentence)
    assert (mention.act_id, sentence[mention.start : mention.end]) == (expected, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leis nºs 8.212, de 24 de julho de 1991, e 8.213, de 1991", ["LEI-8212-1991", "LEI-8213-1991"]),
        (
            "as Leis nºs 1.111, de 2 de maio de 1950, que trata de 30 temas, e 2.222, de 3 de maio de 1954",
            ["LEI-1111-1950", "LEI-2222-1954"],
        ),
        ("a Lei 1.111/50, 30 dias depois", ["LEI-1111-1950"]),
        ("a Lei 1.111/50 e o Código Penal", ["LEI-1111-1950", "DL-2848-1940"]),
    ],
)
def test_lists(text, expected):
    assert ids(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "cf. fls. 12",
        "nos termos da lei. 2. O recurso",
        "a constituição de sociedade",
        "A CONSTITUIÇÃO DE CAPITAL",
        "CC 123456/SP",
        "dano in re ipsa 2 vezes",
        "nego provimento 2 vezes",
        "Código de Verificação 123",
        "o Estatuto Social da empresa",
    ],
)
def test_what_is_not_an_act(text):
    assert ids(text) == []


def test_a_name_means_the_code_of_the_time():
    assert ids("o Código Civil e o CPC", 1990) == ["LEI-3071-1916", "LEI-5869-1973"]
    assert ids("o antigo Código Civil") == ["LEI-3071-1916"]
    assert ids("a Lei de Licitações", 2010) == ["LEI-8666-1993"]


def test_a_number_with_no_year_keeps_what_was_said():
    [mention] = find_acts("Lei Complementar nº 687")
    assert (mention.kind, mention.number, mention.year) == ("LC", "687", None)


@pytest.mark.parametrize(
    "name", ["Estatuto do Artesão", "Convênio ICMS 52/91", "RICMS", "Regulamento do Imposto de Renda"]
)
def test_an_act_outside_the_table_is_found_with_no_id(name):
    assert [(act.name, act.act_id) for act in find_acts(f"conforme o {name}, que rege")] == [(name, None)]
