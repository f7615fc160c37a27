"""Invented decisions, for tests of the case-law reader, graph and reasoning."""

import json
import tempfile
from pathlib import Path

from legal_assets.caselaw import read_decisions
from legal_assets.core.located import InputFile
from legal_assets.readers import sniff
from legal_assets.settings import Settings
from legal_assets.storage.graph import refresh_graph, write_graph
from legal_assets_tests.homes import hold_text

FATOS = "O voo foi cancelado sem aviso, e o passageiro ficou horas sem assistência"
PERGUNTA = "Cabe dano moral por cancelamento de voo?"
NOT_PRESUMED = (
    "No cancelamento de voo, o dano moral do passageiro não é presumido e depende de prova da lesão."
)


def acordao(numero=1, **fields):
    return {
        "siglaClasse": "REsp",
        "numeroProcesso": str(numero),
        "ministroRelator": "ANA PRADO LIMA",
        "nomeOrgaoJulgador": "TERCEIRA TURMA",
        "dataDecisao": "20200310",
        "ementa": "CIVIL. LOCAÇÃO. 1. A fiança exige a anuência do cônjuge. 2. Recurso especial provido.",
        **fields,
    }


def sentenca(numero, reasoning, ruling):
    return {
        "numeroProcesso": f"{numero:07}-11.2024.8.26.0100",
        "tipoDeDecisao": "SENTENÇA",
        "ministroRelator": f"Juiz {'ABCDEFGHIJ'[numero % 10]}ento Reis",
        "dataDecisao": "20241105",
        "inteiroTeor": "Vistos.\nO autor alega que seu voo foi cancelado sem aviso e que, como passageiro, "
        "ficou sem "
        f"assistência.\nÉ o relatório.\n{reasoning}\nAnte o exposto, {ruling}",
    }


def flight_cases():
    """Six wins, two losses and a settlement at trial; the STJ against, second-hand; and a tax case."""
    won = (
        "O cancelamento do voo sem aviso ao passageiro configura falha na prestação do serviço, nos "
        "termos do "
        "art. 14 do Código de Defesa do Consumidor.\nA manutenção da aeronave que cancelou o voo constitui "
        "fortuito "
        "interno, risco próprio da companhia aérea.\nAs horas de espera sem assistência no aeroporto, "
        "após o voo "
        "cancelado, ensejam dano moral ao viajante, conforme o REsp 900.001/MG."
    )
    lost = "A companhia reacomodou logo o passageiro do voo cancelado, e por isso não há falar em dano moral."
    return [
        *(sentenca(n, won, "JULGO PROCEDENTE o pedido.") for n in range(1, 7)),
        *(sentenca(n, lost, "JULGO IMPROCEDENTE o pedido.") for n in (7, 8)),
        sentenca(9, "As partes transigiram.", "HOMOLOGO o acordo."),
        acordao(
            900001,
            uf="MG",
            ementa=f"CONSUMIDOR. CANCELAMENTO DE VOO. DANO MORAL NÃO CONFIGURADO. 1. {NOT_PRESUMED} 2. "
            "Recurso desprovido.",
            _secondHand=True,
        ),
        acordao(
            900002,
            ministroRelator="BRUNO TELES",
            nomeOrgaoJulgador="PRIMEIRA TURMA",
            ementa="TRIBUTÁRIO. EXECUÇÃO FISCAL. DISSOLUÇÃO IRREGULAR. 1. A dissolução irregular da "
            "empresa autoriza o "
            "redirecionamento da execução fiscal ao sócio-gerente. 2. Recurso especial da Fazenda provido.",
            decisao="Acordam, por maioria, vencida a Sra. Ministra Ana Prado Lima, dar provimento ao "
            "recurso.",
        ),
    ]


def jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def read_text(name, text, **settings):
    with tempfile.TemporaryDirectory() as folder:
        file = InputFile(name, Path(folder) / name)
        file.path.write_text(text, encoding="utf-8")
        return list(read_decisions(file, sniff(file), Settings(**settings)))


def read_one(row):
    [document] = read_text("one.jsonl", jsonl([row]))
    return document


def hold_decisions(home, rows, name="decisions.jsonl", **labels):
    pairs = hold_text(home, name, jsonl(rows), **labels)
    write_graph(home.engine, pairs)
    refresh_graph(home.engine)
    return pairs
