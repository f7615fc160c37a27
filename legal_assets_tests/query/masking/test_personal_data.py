"""What is hidden is written «like this» in the cases."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from legal_assets.portuguese.folding import flatten_lines
from legal_assets.query.masking import mask
from legal_assets.query.masking.spoken import digits_of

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
    "passaporte nº «FZ482910», C.I. «4.512.883», NIT «128.44571.90-3», CNS «898001234567890»",
    "NB «41/187.654.320-9», título eleitoral «0456 7812 0175», zona 112",
    "os veículos de placas «KLM-9087» e «OPQ 1122», ano 2012, e o Gol «PXT3H21»",
    "nascido em Olinda/PE, em «9 de dezembro de 1969», casado desde 10/10/1999",
    "nasci em «dois de maio de mil novecentos e oitenta»",
    "no Banco do Brasil, «1234-5, 67890-1», até o dia 10",
    "Nome | Nascimento | Admissão | RG\nAna | «12/04/1980» | 02/05/2010 | «4455667»\n2 | x | 03/05/2010 | y",
    "Nome | Obs. | RG | Cargo\nAna | «4455667» | Vigia\nFim da lista.\nItem | 7654321",
    "CPF «529.982.247-25», guia nº 20230504112",
    "conta #«4455»",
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
    "Maria do Nascimento, admitida em 01/03/1995; a certidão de nascimento é de 03/04/2020",
    "o Banco do Brasil emprestou R$ 50.000,00 em 2019, pelo contrato nº 12345678901",
    "o benefício, protocolo nº 1456789023, e a CI nº 45/2021",
    "até 50.000 (cinquenta mil) habitantes",
    "Do Condomínio Edilício\nArt. 1.331. Pode haver",
    "P. R. I.\nCampinas, 17 de maio de 2021",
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
    assert digits_of(flatten_lines(said)) == "".join(map(str, groups))


def with_check_digits(code, weights):
    for used in (weights[1:], weights):
        remainder = sum((ord(one) - 48) * weight for one, weight in zip(code, used, strict=True)) % 11
        code += str(0 if remainder < 2 else 11 - remainder)
    return code


SEEDED = settings(derandomize=True, max_examples=60)
CASES = st.sampled_from([str, str.upper, str.lower])


@SEEDED
@given(st.integers(10**6, 10**9 - 1), st.sampled_from(["", "Nome | CPF | Salário\n"]))
def test_a_cpf_in_a_table_is_hidden_without_its_leading_zeros(number, header):
    cell = with_check_digits(f"{number:09}", range(11, 1, -1)).lstrip("0")
    row = header + "Ana | {} | 1.200,00"
    assert mask(row.format(cell)) == row.format("*" * len(cell))


@SEEDED
@given(st.text("0123456789AB", min_size=12, max_size=12), st.sampled_from(["{}{}{}{}{}", "{}.{}.{}/{}-{}"]))
def test_a_cnpj_stays_whole_even_beside_a_phone(code, form):
    code = with_check_digits(code, [6, 5, 4, 3, 2, 9, 8, 7, 6, 5, 4, 3, 2])
    cnpj = form.format(code[:2], code[2:5], code[5:8], code[8:12], code[12:])
    assert mask(f"telefone 3222-1111 da {cnpj}.") == f"telefone ********* da {cnpj}."


LABELLED = {
    "Passaporte": r"[A-Z]{2}[0-9]{6}",
    "C.I.": r"[1-9]\.?[0-9]{3}\.?[0-9]{3}",
    "NIT": r"[12][0-9]{10}",
    "CNS": r"7[0-9]{14}",
    "Benefício": r"[0-9]{9}-?[0-9]",
    "Título eleitoral": r"[0-9]{12}",
    "Placa": r"[P-Z]{3}-?[0-9][0-9A-J][0-9]{2}",
    "Data de nascimento": r"[12][0-8]/0[1-9]/19[0-9]{2}",
}
LAYOUTS = [
    "{label} nº {value}, em 10/10/2020",
    "{label}: {value}",
    "{label} | {value}\nProtocolo | 2020123",
    "Nome | {label} | Admissão\nAna Lima | não tem | 01/02/2003\nRui Melo | {value} | 04/05/2006",
]


@pytest.mark.parametrize("label", LABELLED)
@SEEDED
@given(st.data(), st.sampled_from(LAYOUTS), CASES)
def test_a_labelled_value_is_hidden_in_any_case_and_layout(label, data, layout, case):
    value = data.draw(st.from_regex(LABELLED[label], fullmatch=True))
    written, expected = (case(layout.format(label=label, value=one)) for one in (value, "*" * len(value)))
    assert mask(written) == expected


@pytest.mark.parametrize(
    "piece", ["1", "1.", "1 a ", "um e ", "a.", "a@", "a ponto ", "rua a ", "CPF ", " ", "RG | ", "nasci um "]
)
def test_finishes_on_long_repetitive_text(piece):
    text = piece * 10_000 + " arroba"
    assert len(mask(text)) == len(text)
