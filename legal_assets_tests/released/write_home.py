"""Writes the home and the backup that later releases must open. Run it on the release itself.

    python -m legal_assets_tests.released.write_home /srv/acervo legal_assets_tests/released/format_1.tar.gz

The first path must not exist yet. It is stored in the catalogue, so choose one that names nobody.
"""

import json
import sys
import tarfile
import time
from pathlib import Path

from legal_assets.storage.home import Home
from legal_assets_tests.command import run, run_json
from legal_assets_tests.decisions import FATOS, PERGUNTA, flight_cases, jsonl
from legal_assets_tests.planted import CONTRACT, LAW, SECRET_LAW, client_of, pdf, upload
from legal_assets_tests.servers import stop_lite
from legal_assets_tests.toy_acts import act, write

COMPILED = "O balão é rosa. (Redação dada pela Lei nº 99.200, de 2023)"
# Run history and locks name the machine that wrote them.
LEFT_OUT = {"dagster", "run", "written"}


def write_files(folder):
    write(folder / "leis/quiosques.txt", LAW.replace("2030", "2020"))
    write(folder / "leis/altera.txt", SECRET_LAW.replace("2030", "2020").replace("2031", "2021"))
    write(folder / "leis/baloes.txt", act("O balão é azul.", number=99102))
    write(folder / "leis/baloes_compilada.txt", act(COMPILED, number=99102))
    write(folder / "leis/pipas.txt", act("A pipa é verde.", "A linha é de algodão.", number=99103))
    write(folder / "pipas_anotada.txt", act(COMPILED.replace("O balão", "A pipa"), number=99103))
    write(folder / "decisoes.jsonl", jsonl(flight_cases()))


def upload_as(home, token, name, text):
    with client_of(Home(home), {"Authorization": f"Bearer {token}"}) as client:
        where = client.post("/ingest", files=upload(name, text)).headers["Location"]
        while (reply := client.get(where)).status_code == 202:
            time.sleep(1)
    assert reply.json()["success"], reply.text
    return reply.json()["task_id"]


def write_home(root):
    home, files = root / "home", root / "files"
    write(home / "config.toml", "[ranking]\nrerank = false\n")
    write_files(files)
    contract = pdf(Home(home), "contrato.pdf", CONTRACT).rename(files / "contrato.pdf")
    run(home, "ingest", files / "leis", files / "decisoes.jsonl", "--tag", "ficção", "--tema", "lazer")
    run(home, "ingest", contract, "--sensitivity", "Interno", "--project", "obras", "--setor", "jurídico")
    run(home, "ingest", files / "pipas_anotada.txt", "--sensitivity", "Confidencial")
    run(home, "pin", "LEI-99102-2020", "baloes.txt")
    roles = {"ana": ["admin"], "bia": ["leitor"], "caio": ["editor", "--project", "clube"]}
    tokens = {n: run_json(home, "token", "create", n, "--role", *r)["token"] for n, r in roles.items()}
    notes = {
        "tokens": tokens,
        "task_id": upload_as(home, tokens["ana"], "redes.txt", act("A rede é branca.", number=99104)),
        "ask": run_json(home, "ask", "Quando vence o aluguel do quiosque?"),
        "argue": run_json(home, "argue", "--fatos", FATOS, "--pergunta", PERGUNTA),
    }
    repeal = "Fica revogado o art. 1º da Lei nº 99.104, de 3 de abril de 2020."
    upload_as(home, tokens["caio"], "forjada.txt", act(repeal, number=99105))
    run(home, "backup", root / "backup")
    stop_lite(Home(home))
    write(root / "notes.json", json.dumps(notes, ensure_ascii=False))


def anonymous(member):
    if LEFT_OUT.isdisjoint(Path(member.name).parts[1:2]):
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)
    return None


if __name__ == "__main__":
    folder, archive = map(Path, sys.argv[1:])
    folder.mkdir(parents=True)
    write_home(folder)
    with tarfile.open(archive, "w:gz") as packed:
        for path in sorted(folder.iterdir()):
            packed.add(path, path.name, filter=anonymous)
