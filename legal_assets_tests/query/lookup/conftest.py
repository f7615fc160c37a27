"""A few invented acts that amend and repeal one another."""

import pytest

from legal_assets.storage.library import Library
from legal_assets_tests.homes import hold_text, lexical_home

ACTS = {
    "old": """LEI Nº 9.000, DE 16 DE MARÇO DE 1995
Dispõe sobre feiras livres.
Art. 1º A feira livre depende de licença.
Art. 2º São deveres do feirante:
I - manter limpa a banca durante todo o horário da feira;
II - afixar os preços em local visível.
Parágrafo único. A multa é de R$ 100,00 (cem reais). (Vide Decreto nº 9.999, de 2019)
Art. 3º O prazo da licença é de um ano.
Art. 4º (VETADO).
Art. 5º A banca tem até três metros.
Art. 6º A feira funciona aos domingos.
Art. 7º É livre a venda de flores.
Art. 8º Esta Lei entra em vigor na data de sua publicação.
""",
    "first": """LEI Nº 11.000, DE 15 DE DEZEMBRO DE 2004
Altera a Lei nº 9.000.
Art. 1º O art. 3º da Lei nº 9.000, de 16 de março de 1995, passa a vigorar com a seguinte redação:
“Art. 3º O prazo da licença é de dois anos.” (NR)
Art. 2º A Lei nº 9.000, de 16 de março de 1995, passa a vigorar acrescida do seguinte art. 3º-A:
“Art. 3º-A. A licença pode ser renovada pela internet.”
Art. 3º Esta Lei entra em vigor na data de sua publicação.
""",
    "second": """LEI Nº 13.000, DE 18 DE JUNHO DE 2014
Altera a Lei nº 9.000.
Art. 1º O art. 3º da Lei nº 9.000, de 16 de março de 1995, passa a vigorar com a seguinte redação:
“Art. 3º O prazo da licença é de cinco anos.” (NR)
Art. 2º Ficam revogados:
I - o art. 5º da Lei nº 9.000, de 16 de março de 1995;
II - a partir de 1º de janeiro de 2090, o art. 6º da Lei nº 9.000, de 16 de março de 1995; e
III - a Lei nº 1.111, de 1950, e os arts. 39 a 40 da Lei nº 7.000, de 1982.
Art. 3º Esta Lei entra em vigor na data de sua publicação.
""",
    "compiled": """LEI Nº 9.000, DE 16 DE MARÇO DE 1995
Dispõe sobre feiras livres.
Art. 1º A feira livre depende de licença.
Art. 2º São deveres do feirante a limpeza e a afixação de preços.
Art. 3º O prazo da licença é de cinco anos. (Redação dada pela Lei nº 13.000, de 2014)
Art. 4º Esta Lei entra em vigor na data de sua publicação.
""",
    "chapters": """LEI Nº 8.000, DE 13 DE MARÇO DE 1990
Dispõe sobre bancas.
CAPÍTULO I
DA LICENÇA
Art. 1º A banca depende de licença.
Parágrafo único. A licença é pessoal.
CAPÍTULO II
DISPOSIÇÕES FINAIS
Art. 2º Esta Lei entra em vigor na data de sua publicação.
""",
    "chapter repeal": """LEI Nº 12.000, DE 29 DE JULHO DE 2009
Revoga um capítulo.
Art. 1º Fica revogado o Capítulo I da Lei nº 8.000, de 13 de março de 1990.
Art. 2º Esta Lei entra em vigor na data de sua publicação.
""",
    "fragment": """LEI Nº 7.000, DE 9 DE JUNHO DE 1982
Dispõe sobre mercados.
Art. 40. O mercado abre às seis horas.
Art. 41. O mercado fecha às dezoito horas.
""",
}


@pytest.fixture(scope="session")
def holding(tmp_path_factory):
    """The library of a home that holds the named acts, taken in that order."""
    made = {}

    def library(*names):
        if names not in made:
            home = lexical_home(tmp_path_factory.mktemp("home"))
            for name in names:
                hold_text(home, f"{name}.txt", ACTS[name])
            made[names] = Library(home.engine)
        return made[names]

    return library


@pytest.fixture(scope="session")
def library(holding):
    return holding("old", "first", "second", "fragment")
