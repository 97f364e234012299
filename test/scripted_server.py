"""A loopback server that speaks OpenAI's chat completions API from a script."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A response that is sent as it stands."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


def completion(content, finish_reason="stop", **changes):
    message = {"role": "assistant", "content": content}
    body = {
        "id": "scripted",
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }
    return Raw(body | changes)


def refusal(status, message, code=None):
    return Raw({"error": {"message": message, "type": "invalid_request_error", "code": code}}, status)


def kind_of(prompt):
    """Which of the shipped prompts this is."""
    return "act" if '"emotion"' in prompt else "read" if '"outdated"' in prompt else "goal"


class ScriptedServer:
    """`script` turns a prompt into a Raw response, a reply's text, or an object to send as that text."""

    def __init__(self, script=None):
        self.script = script
        self.requests, self.sizes, self.keys = [], [], []
        self.asked, self.closing = threading.Event(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    @property
    def prompts(self):
        return [request["messages"][0]["content"] for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, body, key):
        request = json.loads(body)
        self.requests.append(request)
        self.sizes.append(len(body))
        self.keys.append(key)
        self.asked.set()
        answer = self.script(request["messages"][0]["content"])
        if isinstance(answer, Raw):
            return answer
        return completion(answer if isinstance(answer, str) else json.dumps(answer))

    def _handler(self):
        respond = self._respond

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = self.rfile.read(int(self.headers["Content-Length"]))
                if self.path == "/v1/chat/completions":
                    raw = respond(request, self.headers["Authorization"])
                else:
                    raw = Raw(b"404 page not found", 404)
                body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
                try:
                    self.send_response(raw.status)
                    headers = {"Content-Type": "application/json", "Content-Length": len(body)} | raw.headers
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body)
                except ConnectionError:
                    pass  # The client has timed out.

            def log_message(self, *_):
                pass

        return Handler


def choice(command, **changes):
    """A well-formed answer to act.txt."""
    return {
        "goal": "Win",
        "subgoals": [{"what": command, "why": "it is next"}],
        "emotion": {"what": "hopeful", "why": "all goes well"},
        "reason": "it seems best",
        "command": command,
    } | changes


def playing_like(policy, memory):
    """A script that answers as a good model might, with a policy's moves and `go to` for its walks."""

    def script(prompt):
        if kind_of(prompt) != "act":
            return {"facts": []}
        decision = policy.decide()
        plan = decision.plan
        command = f"go to {plan.destination}" if plan.destination not in (None, memory.location) else None
        subgoals = [subgoal._asdict() for subgoal in plan.subgoals]
        return choice(command or decision.command, goal=plan.goal, subgoals=subgoals)

    return script
