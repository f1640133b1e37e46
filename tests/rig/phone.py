"""A phone as a plain HTTP client."""

import json
import socket
from http.client import HTTPConnection

HANDSHAKE = {
    "Host": "localhost",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


class Phone:
    def __init__(self, port):
        self.port, self.headers = port, {"Content-Type": "application/json"}

    def ask(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=90)
        text = body if body is None or isinstance(body, str | bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, text, self.headers | headers)
        response = connection.getresponse()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return response

    def watch(self, **headers):
        """Opens the WebSocket, and returns the status and the stream that follows it."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=30) as connection:
            lines = [f"{name}: {value}" for name, value in (HANDSHAKE | self.headers | headers).items()]
            connection.sendall("\r\n".join(["GET /events HTTP/1.1", *lines, "", ""]).encode())
            stream = connection.makefile("rb")
        status = int(stream.readline().split()[1])
        while stream.readline().strip():
            pass
        return status, stream


def next_state(stream):
    _, length = stream.read(2)
    if length >= 126:
        length = int.from_bytes(stream.read(2 if length == 126 else 8))
    return json.loads(stream.read(length))
