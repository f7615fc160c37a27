import pytest

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.api.server import check_address
from legal_assets.query.access import create_token
from legal_assets.storage.tokens import Tokens
from legal_assets_tests.homes import lexical_home
from legal_assets_tests.planted import bearer, client_of, upload


@pytest.mark.parametrize("header", ["Bearer la_wrong", "Bearer", "", "Basic YTpi"])
def test_a_wrong_token_is_refused_and_never_taken_for_no_token(client, header):
    response = client.get("/stats", headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_is_stored_hashed_and_stops_working_when_revoked(tmp_path):
    home = lexical_home(tmp_path)
    headers = bearer(home, "ana", "leitor")
    client = client_of(home, headers)
    assert client.get("/stats").status_code == 200
    secret = headers["Authorization"].split()[1].encode()
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and secret in path.read_bytes()]
    Tokens(home.engine).revoke("ana")
    assert client.get("/stats").status_code == 401
    with pytest.raises(UsageError, match="there is or was"):
        create_token(home, "ana", ["leitor"])


def test_roles_come_from_the_settings_at_each_request(tmp_path):
    home = lexical_home(tmp_path, policy={"roles": {"corregedor": ["audit"]}})
    headers = bearer(home, "ana", "corregedor")
    assert client_of(home, headers).get("/v1/export").status_code == 200
    assert client_of(lexical_home(tmp_path), headers).get("/v1/export").status_code == 403
    with pytest.raises(UsageError, match="role: 'chefe'"):
        create_token(home, "bia", ["chefe"])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "leis.example"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Host": "["}, 400),
        ({"Origin": "http://127.0.0.1"}, 200),
        ({"Origin": "https://leis.example"}, 200),
        ({"Origin": "http://127.0.0.1:9999"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_pages_of_other_sites_are_refused(planted, headers, status):
    home = lexical_home(planted.home.path, server={"allowed_hosts": ["leis.example"]})
    assert client_of(home).get("/stats", headers=headers).status_code == status


def test_an_address_beyond_loopback_needs_a_token_in_use(tmp_path):
    home = lexical_home(tmp_path)
    create_token(home, "ana", ["leitor"])
    check_address(home, "0.0.0.0")
    Tokens(home.engine).revoke("ana")
    check_address(home, "::1")
    for host in ("0.0.0.0", "", "leis.example"):
        with pytest.raises(UsageError, match="no token yet"):
            check_address(home, host)


def test_the_rate_is_limited_for_each_caller(planted):
    client = client_of(lexical_home(planted.home.path, server={"requests_per_minute": 2}))
    assert client.get("/stats", headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert client.get("/stats").status_code == 200
    refused = client.get("/stats")
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert client.get("/stats", headers=planted.admin).status_code == 200


def test_sizes_are_limited_and_the_reply_names_the_setting(planted):
    limits = {"max_body_mb": 1, "max_upload_mb": 2, "max_question_chars": 10}
    client = client_of(lexical_home(planted.home.path, server=limits), planted.admin)
    undeclared = iter([b'{"text": "', b"a" * 2**20, b'"}'])
    replies = [
        client.post("/v1/verify", json={"text": "a" * 2**20}),
        client.post("/v1/verify", content=undeclared, headers={"Content-Type": "application/json"}),
        client.post("/ingest", files=upload("a.txt", "a" * 2**21)),
        client.post("/v1/query", json={"question": "a" * 11}),
    ]
    assert [(reply.status_code, reply.json()["detail"].split()[-1]) for reply in replies] == [
        (413, "(server.max_body_mb)"),
        (413, "(server.max_body_mb)"),
        (413, "(server.max_upload_mb)"),
        (400, "(server.max_question_chars)"),
    ]


def test_the_viewer_is_served_under_a_strict_policy(client):
    page = client.get("/")
    assert page.headers["content-type"].startswith("text/html")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert client.get("/static/dom.js").headers["content-type"].startswith("text/javascript")
