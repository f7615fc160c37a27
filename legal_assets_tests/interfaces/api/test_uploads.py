import time

import pytest

from legal_assets.interfaces.api.uploads import child
from legal_assets.interfaces.api.uploads.tasks import Tasks
from legal_assets.storage.home import Home
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import LAW, SECRET_LAW, bearer, client_of, upload


def finished(client, task_id):
    for _ in range(6000):
        response = client.get(f"/ingest/result/{task_id}")
        if response.status_code != 202:
            return response.json()
        time.sleep(0.1)
    pytest.fail("the task never ended")


def test_an_upload_outlives_its_server_runs_the_assets_and_is_searchable_at_once(tmp_path):
    (tmp_path / "config.toml").write_text("[ranking]\nrerank = false\n")
    home = Home(tmp_path)
    headers = bearer(home, "ana", "editor")
    queued = client_of(home, headers).post("/ingest", files=upload("C:\\leis\\lei.txt", SECRET_LAW))
    assert (queued.status_code, queued.json()["status"]) == (202, "queued")

    with client_of(home, headers) as client:
        result = finished(client, queued.json()["task_id"])
        assert (result["success"], result["source"], result["document_id"]) == (
            True,
            "lei.txt",
            "LEI-99777-2031",
        )
        assert result["origin_stats"]["external_refs"] == {"LEI-99101-2030": 1}
        hits = client.post("/v1/search", json={"query": "aluguel do quiosque"}).json()["hits"]
        assert hits[0]["document_id"] == "LEI-99777-2031"
        assert client.get("/health").json()["components"]["milvus"] == "ok"
        other = bearer(home, "bia", "editor")
        assert client.get(queued.headers["Location"], headers=other).status_code == 404


def test_a_task_that_keeps_being_interrupted_says_so(tmp_path):
    home = lexical_home(tmp_path)
    client, tasks = client_of(home, bearer(home, "ana", "editor")), Tasks(home)
    task = tasks.get(client.post("/ingest", files=upload("lei.txt", LAW)).json()["task_id"])
    tasks.save(task.model_copy(update={"status": "running", "attempts": 2}))
    with client:
        result = finished(client, task.task_id)
    assert (result["status"], result["success"], "interrupted" in result["error"]) == ("failed", False, True)
    assert not tasks.content(task).exists()


def run_here(home, client, name, text):
    task_id = client.post("/ingest", files=upload(name, text)).json()["task_id"]
    child.run(home, Tasks(home).get(task_id))
    return finished(client, task_id)


def test_a_bad_file_fails_with_its_name_and_cause(tmp_path):
    home = lexical_home(tmp_path)
    result = run_here(home, client_of(home, bearer(home, "ana", "editor")), "vazio.pdf", "")
    assert (result["success"], result["error"]) == (False, "vazio.pdf: the file is empty")


@pytest.mark.parametrize(
    ("labels", "limits"), [({"sensitivity": "Interno"}, {}), ({"setor": "obras"}, {"setor": "saude"})]
)
def test_an_upload_cannot_displace_a_document_that_its_sender_may_not_see(tmp_path, labels, limits):
    home = lexical_home(tmp_path)
    hold_text(home, "reservada.txt", LAW, **labels)
    client = client_of(home, bearer(home, "ana", "editor", **limits))
    result = run_here(home, client, "lei.txt", LAW + "\nArt. 4º O aluguel é gratuito.")
    assert result["error"] == "lei.txt: this token may not add this file to this project"
    assert result["document_id"] is None


@pytest.mark.parametrize(
    ("roles", "limits", "name", "form", "status", "field"),
    [
        (None, {}, "a.txt", {}, 401, "Authorization"),
        (["confidencial"], {}, "a.txt", {}, 403, "Authorization"),
        (["editor"], {}, "a.txt", {"sensitivity": "interno"}, 403, "sensitivity"),
        (["editor"], {}, "a.txt", {"sensitivity": "secreto"}, 400, "sensitivity"),
        (["editor"], {"projects": ["a"]}, "a.txt", {"project": "b"}, 403, "project"),
        (["editor"], {"setor": "a"}, "a.txt", {"setor": "b"}, 403, "setor"),
        (["editor"], {}, "a.txt", {"tags": "a" * 200}, 400, "tag"),
        (["editor"], {}, "../..", {}, 400, "file"),
    ],
)
def test_an_upload_is_refused_before_it_is_queued(tmp_path, roles, limits, name, form, status, field):
    home = lexical_home(tmp_path)
    client = client_of(home, roles and bearer(home, "ana", *roles, **limits))
    response = client.post("/ingest", files=upload(name, LAW), data=form)
    assert (response.status_code, response.json()["detail"].split(":")[0]) == (status, field)
    assert Tasks(home).oldest_waiting() is None


def test_a_limited_token_gives_its_limits_to_what_it_uploads(tmp_path):
    home = lexical_home(tmp_path)
    client = client_of(home, bearer(home, "ana", "editor", projects=["obras"], setor="juridico"))
    client.post("/ingest", files=upload("lei.txt", LAW))
    labels = Tasks(home).oldest_waiting().labels
    assert (labels.project, labels.setor) == ("obras", "juridico")


def test_an_upload_may_state_whose_act_it_is(tmp_path):
    home = lexical_home(tmp_path)
    client = client_of(home, bearer(home, "ana", "editor"))
    stated = {"jurisdiction": "AC", "issuer": "Sefaz"}
    task_id = client.post("/ingest", files=upload("lei.txt", LAW), data=stated).json()["task_id"]
    labels = Tasks(home).get(task_id).labels
    assert (labels.jurisdiction, labels.issuer) == ("AC", "Sefaz")
    unclear = client.post("/ingest", files=upload("lei.txt", LAW), data={"jurisdiction": "São Paulo"})
    assert unclear.is_client_error and "São Paulo/SP" in unclear.text
