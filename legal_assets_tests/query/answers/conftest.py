"""Invented acts with a list, a penalty, struck words, a veto, and a later act that changes the first."""

import pytest

from legal_assets.query.answers import AskRequest, answer
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home

CODE = """<p>LEI Nº 99.201, DE 10 DE JANEIRO DE 2010</p>
<p>Regula as feiras livres.</p>
<p>O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:</p>
<p>Art. 1º Esta Lei regula as feiras livres.</p>
<p>Art. 2º São deveres do feirante:</p>
<p>I - usar avental;</p>
<p><s>II - vestir gravata;</s> (Revogado pela Lei nº 99.205, de 2011)</p>
<p>III - exibir na banca:</p>
<p>a) a tabela de preços;</p>
<p>b) o alvará;</p>
<p>IV - recolher o lixo.</p>
<p>Art. 3º A taxa de ocupação da calçada é de R$ 80,00 (oitenta reais). (Vide Decreto nº 99.210, de 2012)</p>
<p>Art. 4º A montagem das barracas começa <s>de madrugada ou</s> às seis horas, sem uso de martelo.</p>
<p>Art. 5º É proibida a venda de pastel frito.</p>
<p>Art. 6º O alvará tem validade de um ano.</p>
<p>Art. 7º (VETADO).</p>
<p>Art. 8º O pescado fica sob gelo.</p>
<p>Balança viciada</p>
<p>Art. 9º Adulterar a balança:</p>
<p>Pena - detenção, de um a três meses, e multa.</p>
<p>§ 1º Se a adulteração é feita:</p>
<p>I - com ímã;</p>
<p>II - contra turista:</p>
<p>Pena - reclusão, de um a dois anos.</p>
<p>§ 2º A conduta do caput não abrange o brinde de tempero.</p>
<p><s>Art. 10. O megafone depende de licença.</s> (Revogado pela Lei nº 99.205, de 2011)</p>
<p>Art. 11. Esta Lei entra em vigor na data de sua publicação.</p>
"""
AMENDMENT = """LEI Nº 99.202, DE 5 DE MARÇO DE 2015

Altera a Lei nº 99.201, de 10 de janeiro de 2010.

O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:

Art. 1º A Lei nº 99.201, de 10 de janeiro de 2010, passa a vigorar com as seguintes alterações:

“Art. 2º ..........................................

V - lavar as mãos.” (NR)

“Art. 6º O alvará tem validade de cinco anos.” (NR)

Art. 2º Fica revogado o art. 5º da Lei nº 99.201, de 10 de janeiro de 2010.

Art. 3º Fica revogado, a partir de 1º de janeiro de 2099, o art. 8º da Lei nº 99.201, de 2010.

Art. 4º Esta Lei entra em vigor na data de sua publicação.
"""


@pytest.fixture(scope="session")
def fair(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("fair"))
    hold_text(home, "lei.html", CODE, tags=("feiras",))
    hold_text(home, "alteracao.txt", AMENDMENT)
    return home


@pytest.fixture
def ask(fair):
    def asking(question, reader=None, **fields):
        return answer(reader or Reader(fair), AskRequest(question=question, **fields))

    return asking
