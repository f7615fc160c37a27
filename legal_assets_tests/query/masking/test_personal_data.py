"""What is hidden is written «like this» in the cases."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from legal_assets.query.masking import mask
from legal_assets.query.masking.spoken import digits_of, plain

HIDDEN = [
    "portador do CPF nº «529.982.247-25», casado",
    "Fulano, «123.456.789-00», compareceu",
    "o CPF «529.982.247-25».\n2. O recurso",
    "CPF/MF «52998224725»",
    "C.P.F. «529 982 247 25».",
    "inscrito sob o n. «529982247-25»",
    "CPF «529.982.\n247-25»",
    "MARIA DE SOUZA «52998224725» ME, CNPJ 12.345.678/0001-95",
    "CNPJ 12.345.678/0001-95 JOSE LIMA «12345678900»",
    "Contrato com JOSE LIMA «12345678900»",
    "RG nº «12.345.678-X» SSP/SP",
    "R.G. MG-«10.234.567»",
    "cédula de identidade nº «1234567» SSP/DF",
    "RG «1234567» e CPF «529.982.247-25», nos termos da Lei 14.133",
    "telefone «(11) 98765-4321» ou «3222-1111».",
    "fale em «+55 61 99876-5432» hoje",
    "recado no «(21) 2555–0100»",
    "celular «11 987654321»",
    "WhatsApp: «987654321»",
    "escreva para «maria_silva+jur@exemplo.com.br».",
    "E-mail: «JOSÉ@EXEMPLO.ORG»; urgente",
    "agência «1234-5», conta corrente «67890-1», Banco do Brasil",
    "Ag. «0456» C/C «12.345-X»",
    "conta poupança nº «013.00045678-9»",
    "chave Pix «123e4567-e89b-12d3-a456-426614174000»",
    "Ag «0192», CC «34567-8», titular Ana",
    "dados bancários: «237 / 1234 / 0056789-0»",
    "o número dela é «98765 4321»",
    "ata-2021-«123.456.789-00»,17,ativo",
    "é «1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0», isso",
    "na Pç. «da Sé, 10, Bloco C, nº 22»",
    "cartão «4111 1111 1111 1111»",
    "residente na Rua «das Acácias, nº 120, apto. 31, bairro Jardim Botânico», CEP «01310-100»",
    "mora na Av. «Brig. Faria Lima, 1.500, 3º andar», em São Paulo",
    "na Rua «25 de Março, 100», onde trabalha",
    "RUA «DR. ARNALDO, S/N», nesta cidade",
    "vive na Travessa «dos Ipês» desde 2010",
    "domiciliado na SQN «308, Bloco C, apto 204», Brasília",
    "R. «Augusta, 45» - centro",
    "meu CPF é «cinco dois nove, nove oito dois, dois quatro sete, dois cinco», anotou?",
    "o CPF dela é «quinhentos e vinte e nove ponto novecentos e oitenta e dois ponto duzentos e quarenta e "
    "sete traço vinte e cinco»",
    "anota aí «nove oito sete meia cinco quatro três dois um», por favor",
    "o telefone é «onze, nove oito sete 65 43 21»",
    "Qual é o seu CPF?\nÉ «cinco dois nove».\nPode continuar.\n«Nove oito dois».\nSim.\n«Dois cinco».",
    "é «529, 982, 247, 25», isso",
    "agência «zero quatro cinco meia», conta «doze mil trezentos e quarenta dígito sete»",
    "manda para «maria ponto silva arroba exemplo ponto com ponto br», tá",
    "o e-mail dele é «joão da silva arroba gmail»",
    "eu moro na rua «das flores número cento e vinte, apartamento doze» faz tempo",
    "fica na avenida «paulista»",
]
KEPT = [
    "CNPJ 12.345.678/0001-95, CNPJ nº 12345678000195",
    "Processo nº 1001234-56.2020.8.26.0100 e 23000.012345/2021-11",
    "Apelação Cível nº 70012345678; REsp 1.584.465/MG (2015/0006691-6)",
    "O Ministro Luis Felipe Salomão e a Secretária Maria de Souza assinam.",
    "Lei nº 14.133, de 1º de abril de 2021, arts. 121, 122, 123, 124 e 125",
    "R$ 123.456.789,10 no biênio 2019-2020, em 25/12/2026",
    "depositou na conta R$ 1.500.000,00 em 12.03.2021",
    "A agência reguladora terá 30 dias, por conta de 2 atrasos em 2020.",
    "pessoas em situação de rua por mais de 2 anos",
    "A r. sentença de fls. 120 foi mantida.",
    "A praça será realizada em 10 dias.",
    "a lei quatorze mil cento e trinta e três de dois mil e vinte e um",
    "o CNPJ é um dois três quatro cinco seis sete oito zero zero zero um nove cinco",
    "o contato foi há vinte e três dias, por um ou dois motivos",
    "Medida Provisória nº 2.200-2, de 2001; Medida Provisória 2.158-35",
]


@pytest.mark.parametrize("case", HIDDEN + KEPT)
def test_hides_personal_data_and_nothing_else(case):
    expected = re.sub("«(.*?)»", lambda found: re.sub(r"\S", "*", found[1]), case, flags=re.DOTALL)
    assert mask(re.sub("[«»]", "", case)) == expected


_PIECES = st.sampled_from([*" ".join(HIDDEN).split(), "\n", "İ", "ﬁ", "é", "٣"])


@given(st.text() | st.lists(_PIECES).map(" ".join))
def test_every_character_keeps_its_place(text):
    assert all(after in (before, "*") for before, after in zip(text, mask(text), strict=True))


@given(st.lists(st.integers(0, 999), min_size=1, max_size=5))
def test_reads_dictated_groups(groups):
    said = ", ".join(num2words(group, lang="pt_BR") for group in groups)
    assert digits_of(plain(said)) == "".join(map(str, groups))


@pytest.mark.parametrize("piece", ["1", "1.", "1 a ", "um e ", "a.", "a@", "a ponto ", "rua a ", "CPF ", " "])
def test_finishes_on_long_repetitive_text(piece):
    text = piece * 10_000 + " arroba"
    assert len(mask(text)) == len(text)
