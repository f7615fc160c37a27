"""A home folder with invented secrets in every kind of material, and an API client over it."""

import io
import json
import re
import socket
import threading
import wave
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import uvicorn
from fastapi.testclient import TestClient
from reportlab.pdfgen.canvas import Canvas

from legal_assets.core.labels import Labels
from legal_assets.core.located import InputFile
from legal_assets.defs.query_resource import LegalQueryResource
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.speakers import name_speaker
from legal_assets.ingestion.staging import stage_documents
from legal_assets.interfaces.api.app import create_app
from legal_assets.parsing import parse_file, recording_document
from legal_assets.query.access import create_token
from legal_assets.query.reader import Reader
from legal_assets.readers.asr import Segment
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.graph import refresh_graph, write_graph
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets_tests.homes import hold, hold_text

LAW = """LEI Nº 99.101, DE 10 DE JANEIRO DE 2030

Regula a locação de quiosques nos parques.

O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:

Art. 1º O aluguel do quiosque vence no quinto dia útil de cada mês.

Art. 2º O locatário do quiosque responde pela limpeza da calçada.

Art. 3º Esta Lei entra em vigor na data de sua publicação.
"""
SECRET_LAW = """LEI Nº 99.777, DE 10 DE MARÇO DE 2031

Altera a locação de quiosques, no âmbito da operação Jabuticaba.

O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:

Art. 1º O art. 1º da Lei nº 99.101, de 10 de janeiro de 2030, passa a vigorar com a seguinte redação:

“Art. 1º O aluguel do quiosque Jabuticaba, do CPF 390.533.447-05, vence no décimo dia útil.” (NR)

Art. 2º Fica revogado o art. 2º da Lei nº 99.101, de 10 de janeiro de 2030.
"""
CONTRACT = [
    "CONTRATO DE LOCAÇÃO DE QUIOSQUE, CPF 529.982.247-25",
    "O locatário do quiosque tem CPF 529.982.247-25 e RG 41.876.203-9, e mora na Rua Tamarindeiros, 812.",
    "O aluguel do quiosque é pago na agência 7731, conta 90817-4, à empresa de CNPJ 12.345.678/0001-95.",
    "Avisos sobre o quiosque vão para zuleica.prado@exemplo.com.br ou (11) 98432-7105.",
]
MEETING = [
    "O fiador do quiosque tem o CPF oito cinco três, cinco um três,",
    "quatro meia oito, nove três, e garante o aluguel do quiosque.",
]
# What no masked reply may hold, and what no reply to a caller who is blocked from that level may hold.
PERSONAL = [
    *("529.982.247", "529-982-247", "52998224725", "41.876.203", "Tamarindeiros", "90817-4", "zuleica"),
    *("98432-7105", "oito cinco três", "quatro meia oito", "Berenice", "390.533.447", "168.995.350"),
]
INTERNAL = ["12.345.678/0001-95", "garante o aluguel", "reuniao", "vistoria", "Goiabeira"]
CONFIDENTIAL = ["Jabuticaba", "99.777", "99777", "Pitangueira"]
ELSEWHERE = ["Carambola"]


def plant(home):
    """Gives a `unit_id` of each restricted document."""
    hold_text(home, "lei.txt", LAW)
    hold_text(home, "lei_secreta.txt", SECRET_LAW, sensitivity="Confidencial")
    hold_text(home, "nota.txt", "O aluguel do quiosque Carambola atrasou.", project="outro", setor="obras")
    [(_, contract)] = hold(home, pdf(home, "contrato 529.982.247-25.pdf", CONTRACT), sensitivity="Interno")
    scan = hold_scan(home, "Na vistoria do quiosque, o locatário deu o telefone (11) 98432-7105.", "Interno")
    recording = hold_recording(home, MEETING, "Interno")
    name_speaker(home, "default", recording.info.document_id, "spk_1", "Berenice")
    hold_decisions(home, "público", 7001, "Publico")
    hold_decisions(home, "Goiabeira, do CPF 168.995.350-09", 7011, "Interno")
    hold_decisions(home, "Pitangueira", 7021, "Confidencial")
    documents = {"contract": contract, "scan": scan, "recording": recording}
    return {name: one.chunks[-1].chunk_id for name, one in documents.items()} | {
        "act": "LEI-99777-2031#ART-1"
    }


def leaked(secrets, text):
    """Case is ignored, because ids are slugs. Hashes and timings may hold any digits by chance."""
    text = re.sub(r"\b[0-9a-f]{16,}\b|\d\.\d{6,}|\"ms\": ?[\d.]+", "", text).lower()
    return [secret for secret in secrets if secret.lower() in text]


def pdf(home, name, lines):
    path = home.folder("written") / name
    page = Canvas(str(path))
    page.setFontSize(9)
    for number, line in enumerate(lines):
        page.drawString(50, 780 - 40 * number, line)
    page.save()
    return path


def hold_scan(home, line, sensitivity):
    """As OCR would leave it, without running the engine."""
    path = pdf(home, "vistoria.pdf", [line])
    [document] = parse_file(InputFile(str(path), path), home.settings)
    document.chunks = [replace(chunk, media="image") for chunk in document.chunks]
    return _hold_parsed(home, path, document, sensitivity)


def hold_recording(home, sentences, sensitivity):
    """A tone, with these sentences as its transcript: two seconds each."""
    path = home.folder("written") / "reuniao.wav"
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes((9000 * np.sin(np.arange(16_000 * len(sentences)) / 3)).astype("<i2").tobytes())
    segments = [
        Segment(text, 2 * n, 2 * n + 2, "spk_1", 0.9, "test", "pt") for n, text in enumerate(sentences)
    ]
    return _hold_parsed(home, path, recording_document(InputFile(str(path), path), segments), sensitivity)


def hold_decisions(home, kiosk, first_number, sensitivity):
    records = (
        {
            "id": str(number),
            "numeroProcesso": f"190{number}",
            "siglaClasse": "REsp",
            "nomeOrgaoJulgador": "TERCEIRA TURMA",
            "ministroRelator": "FULANO DE TAL",
            "dataDecisao": f"{2020 + number % 6}0310",
            "ementa": "CIVIL. LOCAÇÃO DE QUIOSQUE. ATRASO DO ALUGUEL. DANO MORAL CONFIGURADO. "
            f"QUIOSQUE {kiosk.upper()}.\n"
            f"1. O atraso do aluguel do quiosque {kiosk} gera dano moral, pelo art. 1º da Lei 99.101/2030.\n"
            "2. Recurso especial do autor provido.",
            "decisao": "Acordam os Ministros da Terceira Turma, por unanimidade, dar provimento ao recurso.",
        }
        for number in range(first_number, first_number + 6)
    )
    text = "\n".join(map(json.dumps, records))
    write_graph(home.engine, hold_text(home, f"acordaos{first_number}.jsonl", text, sensitivity=sensitivity))
    refresh_graph(home.engine)


def _hold_parsed(home, path, document, sensitivity):
    [source] = take_in(home, [path], Labels(sensitivity=sensitivity)).sources
    catalogue, indexes = Catalogue(home.engine), IndexSet.current(home)
    arriving = catalogue.by_versions(stage_documents(home, [(source, document)]))
    indexes.fill(indexes.lexical, arriving)
    catalogue.activate(arriving, arriving)
    return document


def corpus_of(home):
    return LegalQueryResource.over(Reader(home))


def client_of(home, headers=None):
    return TestClient(create_app(corpus_of(home)), "http://127.0.0.1", headers=headers)


def bearer(home, name, *roles, **limits):
    return {"Authorization": f"Bearer {create_token(home, name, roles, **limits)}"}


def upload(name, text):
    return {"file": (name, io.BytesIO(text.encode()))}


@contextmanager
def serving(app, **config):
    """Gives the URL of a real server on a free loopback port."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **config))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
