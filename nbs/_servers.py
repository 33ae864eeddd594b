"""A stand-in for a chat server, for the faults that a real one cannot be made to show. None of it ships."""

import json
import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory
from unittest import mock

KEY = "sk-not-a-real-key"


def completion(content, finish_reason="stop", **more):
    "The status and body of a reply."
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": finish_reason}]}


@contextmanager
def stand_in(answer):
    "Serve `answer(last message)` on the loopback address, with an empty cache. Gives the list of the requests."
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(request := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, body = answer(request["messages"][-1]["content"])
            with suppress(ConnectionError):  # the client has given up
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, TemporaryDirectory() as cache:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}/v1"
        own = {"OPENAI_BASE_URL": address, "OPENAI_API_KEY": KEY, "STLIT_HOME": cache, "no_proxy": "127.0.0.1"}
        try:
            with mock.patch.dict(os.environ, own, STLIT_CHAT=""):
                yield requests
        finally:
            server.shutdown()
