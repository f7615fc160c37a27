"""The kinds of personal number, and finding each after its label or under it in a table."""

import re
from collections.abc import Iterator

from legal_assets.core.located import CharRange
from legal_assets.portuguese.dates import DATE
from legal_assets.query.masking.spoken import NUMBER_RUN
from legal_assets.readers.runs import CELL_SEPARATOR

# Stands for the line break after a table's row. No number and no label reaches past it.
ROW_END = "¶"
# Stands for each character of a number that is known to be public.
BLOT = "¤"
# After these, a number of any shape is personal, even one that is dictated.
PERSONAL_LABELS = (
    r"c\.?p\.?f|ce pe efe|cic|cadastro de pessoas? fisicas?|r\.?g|erre ge|registro geral|identidade|cnh"
    r"|passaporte|pis|pasep|n\.?i\.?[ts]|ctps|carteira (?:de trabalho|profissional)|reservista|renavam"
    r"|titulo (?:de eleitor|eleitoral)|cep|tel|telefones?|fone|cel|celular|whats(?:app)?|zap|fax|ddd|contato"
    r"|ligar?|ligue|(?:meu|seu) numero|numero del[ae]"
    r"|agencia|ag|conta|c/c|c\.c|poupanca|pix|cartao|dados bancarios"
)
CASE_LABELS = "processos?|autos|protocolos?|resp|recurso|apelacao|agravo|acordao"
PUBLIC_LABELS = (
    "cnpj|leis?|decretos?|arts?|artigos?|sumulas?|portaria|resolucao|contrato|edital|pregao|oab|valor|fls"
    "|nire|inscricao (?:estadual|municipal)|nota fiscal|apolice|empenho|oficio|pp?|pags?|paginas?"
    "|alvara|precatorio|sinistro|ordem de (?:servico|compra)|duplicata|cheque|boleto|fatura|guia|pedido"
    "|proposta|lote|rastreio|auto de infracao|boletim de ocorrencia|inquerito|cda|isbn|issn"
)


def _digits(fewest: int, most: int) -> str:
    return rf"\d(?:[ .-]?\d){{{fewest - 1},{most - 1}}}"


class _Kind:
    """`value` may stand up to `reach` characters after one of `labels`, and further ones in a list."""

    def __init__(self, labels: str, value: str, reach: int = 30) -> None:
        alone = rf"(?<!\d)(?<!\d[.,/])(?P<value>{value})(?![.,/-]?\d)"
        between = (
            rf"(?:(?!\b(?:{CASE_LABELS}|{PUBLIC_LABELS})\b|\w{{5}}\. )[^\d;{BLOT}{ROW_END}]){{0,{reach}}}?"
        )
        self.label = re.compile(rf"(?<![a-z])(?:{labels})(?![a-z])")
        self.value = re.compile(alone)
        self.first = re.compile(between + alone)
        self.further = re.compile(rf"(?:, ?|,? (?:e|ou) | / ){alone}")


_SAID_DATE = rf"(?:primeiro|{NUMBER_RUN}) (?:dias )?(?:do mes )?de [a-z]{{4,9}} (?:do ano )?de {NUMBER_RUN}"
_BIRTH = _Kind(
    # Nascimento is also a surname.
    r"(?<!certidao de )(?<!registro de )(?<!do )nascimento(?!,? (?!d[aeo]s?\b|em?\b|ocorr)[a-z])"
    r"|data d[eo] nascimento|nascid[oa]|nasceu|nasci|nasc|d\.?n",
    rf"{DATE}|\d{{4}}-\d\d-\d\d|\d{{8}}|\b{_SAID_DATE}",
    reach=45,
)
_KINDS = (
    _BIRTH,
    _Kind(PERSONAL_LABELS, rf"(?:\(\d\d\) ?)?{_digits(3, 20)}(?:-?x\b)?", reach=0),
    _Kind(r"c\.? ?i", rf"{_digits(5, 13)}(?:-?x\b)?", reach=15),
    _Kind("passaportes?|rne|c?rnm", r"\b(?:[a-z]{2} \d{6,7}|(?=[a-z]{0,8}\d)[a-z\d]{6,10}(?:-[a-z\d])?)\b"),
    _Kind(r"c\.?n\.?s|sus|nacional de saude", _digits(15, 15)),
    _Kind(r"n\.?b|beneficios?|aposentadoria|pensao|auxilio|bpc|loas", rf"(?:\d\d ?[/-] ?)?{_digits(9, 10)}"),
    _Kind("titulo|eleitora?l?", _digits(11, 12)),
    _Kind("habilitacao|trabalhador|inss", _digits(11, 11)),
    _Kind("serie", r"\d{3,5}(?=[ /-]{1,3}[a-z]{2}\b(?<!de))", reach=4),
    _Kind(
        "placas?|veiculos?|automove(?:l|is)|motocicletas?",
        r"\b(?!ano|mod|com|por|ate|d[ao]s|lei|art|nbr)[a-z]{3}[ -]{0,3}\d[a-z\d]\d\d\b",
    ),
    _Kind("chassis?", r"\b(?=[a-z]{0,16}\d)[a-z\d]{17}\b"),
    # The bank's code, the branch, Caixa's operation and the account.
    _Kind(
        "banco|caixa|cef|bb|bradesco|itau|santander|nubank|unibanco|sicoob|sicredi|banrisul|banestes|brb|c6",
        r"(?:\d{3}\W{1,4})?\d{3,5}(?:-[\dx])?(?:\W{1,4}(?:op\w{0,6}\W{1,3})?\d{3,4})?[\s,/|-]{1,4}"
        r"(?:\d[\d.]{2,13}-[\dx]|\d{5,13})",
    ),
)
_HOLDS_VALUES = re.compile(rf"(?<!\d)(?!(?:19|20)\d\d\b)\d{{3}}|\d/\d|{BLOT}")
_ROW = re.compile(rf"[^\n{ROW_END}]+")
_CELL = re.compile(r"[^|]+")
_MOST_EMPTY_CELLS = 8


def with_row_ends(text: str) -> str:
    lines = text.replace(ROW_END, " ").split("\n")
    return "".join(line + (ROW_END if CELL_SEPARATOR in line else "\n") for line in lines)[:-1]


def labelled(text: str, without_public: str) -> Iterator[CharRange]:
    """Both are flattened, `with_row_ends`. Only a date of birth is sought where dates still show."""
    sought = {kind: text if kind is _BIRTH else without_public for kind in _KINDS}
    for kind in _KINDS:
        end = 0
        for label in kind.label.finditer(text):
            found = kind.first.match(sought[kind], label.end()) if label.end() >= end else None
            while found:
                yield found.span("value")
                end = found.end()
                found = kind.further.match(sought[kind], end)
    for kind, cell in _cells_under_labels(without_public):
        yield from (found.span("value") for found in kind.value.finditer(sought[kind], *cell))


def _cells_under_labels(text: str) -> Iterator[tuple[_Kind, CharRange]]:
    header: list[list[_Kind]] = []
    for row in _ROW.finditer(text):
        cells = list(_CELL.finditer(text, *row.span()))
        if len(cells) < 2:
            header = []
        elif _HOLDS_VALUES.search(row[0]):
            # Readers leave empty cells out, so a cell may belong to any of the next few columns.
            empty = min(max(0, len(header) - len(cells)), _MOST_EMPTY_CELLS)
            for column, cell in enumerate(cells):
                for kinds in header[column : column + empty + 1]:
                    yield from ((kind, cell.span()) for kind in kinds)
        elif any(named := [[kind for kind in _KINDS if kind.label.search(cell[0])] for cell in cells]):
            header = named
