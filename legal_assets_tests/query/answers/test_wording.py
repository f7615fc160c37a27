"""The optional wording, against an OpenAI-compatible endpoint on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from legal_assets.query.access import Access
from legal_assets.query.answers import rewording
from legal_assets.query.answers.support import is_supported
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.language_model import llama_server

QUESTION = "Qual a pena da balança viciada?"
SOUND = "Adulterar a balança dá detenção de 1 a 3 meses e multa, pelo art. 9º da Lei nº 99.201/2010."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append((self.path, self.headers["Authorization"], json.loads(sent)))
        if self.server.reply is None:
            self.server.finished.wait()
            return
        is_refused = self.server.refuses in json.loads(sent)
        status, body = (400, "{}") if is_refused else self.server.reply
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture
def endpoint():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.finished, server.refuses = [], threading.Event(), None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def saying(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]})


def worded_by(endpoint, home, reply, access=None):
    endpoint.reply = reply
    url = f"http://127.0.0.1:{endpoint.server_port}/v1"
    wording = {"url": url, "model": "m", "api_key": "chave", "timeout_s": 10 if reply else 0.2}
    return Reader(lexical_home(home.path, answers={"wording": wording}), access)


def test_a_supported_sentence_is_kept_with_its_citation(ask, fair, endpoint):
    reply = ask(QUESTION, worded_by(endpoint, fair, saying(f"- {SOUND[:-1]} [1].")))
    assert reply.generated
    assert reply.answer.startswith(f"{SOUND} [1]")
    assert reply.citations[0].unit_id == "LEI-99201-2010#ART-9"
    [(path, authorization, body)] = endpoint.requests
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer chave", "m")


@pytest.mark.parametrize(
    "unsupported",
    [
        "Adulterar a balança dá detenção de um a seis meses. [1]",
        "Adulterar a balança dá detenção de 3 dias. [1]",
        "Adulterar a balança dá multa de R$ 9,00. [1]",
        "Adulterar a balança dá detenção, pelo art. 171 do Código Penal. [1]",
        "Adulterar a balança dá detenção, pelo art. 8º da Lei 99.201/2010. [1]",
        "Adulterar a balança dá detenção e multa (Súmula 7 do STJ). [1]",
        "A lei pune quem “fraudar a balança” com detenção. [1]",
        "O comerciante perde o registro profissional e a balança. [1]",
        "Adulterar a balança dá detenção. [7]",
        "Adulterar a balança dá detenção.",
        "Qual a pena da balança viciada? [1]",
        "IV - adulterar a balança dá detenção. [1]",
        f"{SOUND} [1]",
    ],
)
def test_an_unsupported_sentence_is_dropped(ask, fair, endpoint, unsupported):
    reply = ask(QUESTION, worded_by(endpoint, fair, saying(f"{unsupported}\n{SOUND} [1]")))
    assert [claim.text for claim in reply.claims] == [SOUND]


@pytest.mark.parametrize(
    "failure",
    [(500, "{}"), (200, "<html>"), (200, "[]"), saying(None), saying("\ud800 [1]"), saying("Não sei."), None],
)
def test_on_any_failure_the_verbatim_answer_stands(ask, fair, endpoint, failure):
    reply = ask(QUESTION, worded_by(endpoint, fair, failure))
    assert (reply.generated, reply.answer) == (False, ask(QUESTION).answer)


def test_an_added_negation_is_dropped_and_a_warning_is_not(ask, fair, endpoint):
    reader = worded_by(endpoint, fair, saying("O pescado não fica sob gelo. [1]\nO pescado vai no gelo. [1]"))
    [claim] = ask("O pescado fica sob gelo?", reader).claims
    assert claim.text.startswith("O pescado vai no gelo. Atenção: Revogação futura")


@pytest.mark.parametrize("question", ["É proibida a venda de pastel?", "Qual a capital da Austrália?"])
def test_nothing_is_sent_without_text_in_force(ask, fair, endpoint, question):
    reply = ask(question, worded_by(endpoint, fair, saying("É proibida. [1]")))
    assert (endpoint.requests, reply.answer) == ([], ask(question).answer)


def test_the_model_sees_only_what_the_caller_may(ask, tmp_path, endpoint):
    home = lexical_home(tmp_path)
    hold_text(home, "a.txt", "O fiador do quiosque tem CPF 529.982.247-25.", sensitivity="Interno")
    hold_text(home, "b.txt", "O fiador do quiosque é da operação Jabuticaba.", sensitivity="Confidencial")
    ask("Quem é o fiador do quiosque?", worded_by(endpoint, home, saying(""), Access(frozenset())))
    sent = str(endpoint.requests)
    assert "tem CPF" in sent
    assert "529.982" not in sent
    assert "Jabuticaba" not in sent


@pytest.mark.parametrize("option", ["temperature", "max_tokens"])
def test_a_model_that_refuses_an_option_is_asked_without_it(ask, fair, endpoint, option):
    endpoint.refuses = option
    assert ask(QUESTION, worded_by(endpoint, fair, saying(f"{SOUND} [1]"))).generated


def test_the_log_has_the_status_and_not_the_reply(ask, fair, endpoint, caplog, monkeypatch):
    monkeypatch.setattr(rewording._log, "handlers", [caplog.handler])
    ask(QUESTION, worded_by(endpoint, fair, (401, "chave recusada")))
    assert "HTTP 401" in caplog.text
    assert "chave" not in caplog.text


RULES = (
    "Lei nº 99.201/2010, art. 2º: “Art. 2º É vedado ao feirante: I - usar megafone; II - fritar pastel. "
    "§ 1º O pescado fica sob gelo, salvo o defumado. § 2º O alvará não pode ser cedido.”"
)


@pytest.mark.parametrize(
    ("sentence", "is_sound"),
    [
        ("O feirante não pode fritar pastel.", True),
        ("O feirante pode fritar pastel.", False),
        ("O pescado fica sob gelo, exceto o defumado.", True),
        ("O pescado fica sob gelo.", False),
        ("É proibido ceder o alvará.", True),
        ("O alvará pode ser cedido.", False),
        ("É vedado: II - fritar pastel.", True),
        ("É vedado: I - fritar pastel.", False),
        ("O sorvete fica sob gelo, salvo o defumado.", False),
    ],
)
def test_a_sentence_keeps_the_denial_the_exception_and_the_subject(sentence, is_sound):
    assert is_supported(sentence, RULES, "O sorvete fica sob gelo?", []) == is_sound


def test_a_real_weak_model_changes_no_rule(ask, fair, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(rewording._log, "handlers", [caplog.handler])
    questions = [
        QUESTION,
        "O pescado fica sob gelo?",
        "Quais são os deveres do feirante?",
        "Qual a validade do alvará?",
        "Qual o valor da taxa de ocupação da calçada?",
        "Quando começa a montagem das barracas?",
    ]
    with llama_server(tmp_path, most_tokens=80) as url:
        wording = {"url": url, "model": "m", "timeout_s": 120}
        reader = Reader(lexical_home(fair.path, answers={"wording": wording}))
        replies = [ask(question, reader) for question in questions]
    assert "endpoint failed" not in caplog.text
    assert any(reply.generated for reply in replies)
    for reply, verbatim in zip(replies, map(ask, questions), strict=True):
        assert reply.citations
        assert all(citation in verbatim.citations for citation in reply.citations)
        assert set(re.findall(r"\d+", reply.answer)) <= set(re.findall(r"\d+", verbatim.answer))
        assert len({claim.text for claim in reply.claims}) == len(reply.claims)
        assert "?" not in reply.answer
