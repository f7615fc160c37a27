import pytest

from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home

# Both acts are invented.
GARDENS = """LEI Nº 99.101, DE 2 DE MARÇO DE 2010

Dispõe sobre as hortas comunitárias.

O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:

CAPÍTULO I
DA CESSÃO DE CANTEIROS

Art. 1º A cessão de canteiros depende de inscrição prévia na associação do bairro.

Art. 2º São deveres do hortelão:
I - regar as mudas pela manhã;
II - recolher as ferramentas ao galpão.

Art. 3º É proibido o uso de agrotóxicos perto das nascentes.

Art. 4º A colheita excedente será doada às creches.

Art. 5º A colheita excedente poderá ser vendida na feira do bairro, com prestação de contas.

CAPÍTULO II
DAS INFRAÇÕES

Furto de sementes

Art. 6º Subtrair sementes do banco comunitário, para si ou para outrem:
Pena - multa e suspensão do canteiro.

Art. 7º Esta Lei entra em vigor na data de sua publicação.

Brasília, 2 de março de 2010; 189º da Independência e 122º da República.

FULANO DE TAL
"""

AMENDMENT = """LEI Nº 99.102, DE 5 DE MAIO DE 2015

Altera a Lei nº 99.101, de 2 de março de 2010.

O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:

Art. 1º A Lei nº 99.101, de 2 de março de 2010, passa a vigorar com as seguintes alterações:

“Art. 1º A cessão de canteiros depende de sorteio público anual.” (NR)

“Art. 2º ..........................................................
II - recolher as ferramentas ao galpão.” (NR)

Art. 2º Fica revogado o art. 4º da Lei nº 99.101, de 2 de março de 2010.

Art. 3º Esta Lei entra em vigor na data de sua publicação.

Brasília, 5 de maio de 2015; 194º da Independência e 127º da República.
"""


@pytest.fixture(scope="module")
def acts():
    return {"hortas.txt": GARDENS, "alteracao.txt": AMENDMENT}


@pytest.fixture(scope="module")
def reader(tmp_path_factory, acts):
    home = lexical_home(tmp_path_factory.mktemp("both_acts"))
    for name, text in acts.items():
        hold_text(home, name, text)
    return Reader(home)
