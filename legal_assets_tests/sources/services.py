"""A loopback server that plays the public services, and their faults."""

import json
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from legal_assets.sources.planalto import paths_of

BLOCK_PAGE = b"<html><body><h1>Acesso bloqueado</h1><p>Confirme que voce nao e um robo.</p></body></html>"


def page(text, extra=""):
    paragraphs = "".join(f"<p>{line}</p>" for line in text.split("\n\n"))
    return f"<html><body>{paragraphs}<script>{extra}</script></body></html>".encode("cp1252")


@dataclass
class Reply:
    body: bytes | dict | list = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay_s: float = 0
    cut_short: bool = False


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = {}
        self.requests = defaultdict(list)

    def play(self, path, *replies):
        """In order; the last one repeats. A path with no query string answers any."""
        self.replies[path] = [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]

    def publish(self, act_id, text):
        """At the Planalto's first address for the act, which is given back."""
        path = "/planalto/" + (paths_of(act_id) or ["constituicao/constituicao.htm"])[0]
        self.play(path, page(text))
        return path

    def settings(self, **others):
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("senado", "normas", "planalto", "stj")}
        return {**urls, "first_backoff_s": 0, "attempts": 3, "kinds": ["LEI"], **others}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.requests[path].append(self.headers)
        queue = self.server.replies.get(self.path) or self.server.replies.get(path) or [Reply(status=404)]
        reply = queue.pop(0) if len(queue) > 1 else queue[0]
        if "ETag" in reply.headers and self.headers["If-None-Match"] == reply.headers["ETag"]:
            reply = Reply(status=304)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        time.sleep(reply.delay_s)
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut_short else body)

    def log_message(self, *_):
        pass


@contextmanager
def playing():
    with Services() as services:
        Thread(target=services.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield services
        finally:
            services.shutdown()
