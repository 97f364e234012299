import http.client
import json
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from pythonian_agents.web.server import WebView


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        ({}, None, 200),
        ({"Host": "rebound.example"}, None, 403),
        ({"Host": "localhost.example"}, None, 403),
        ({"Origin": "http://other.example"}, None, 403),
        ({"Origin": "http://127.0.0.1:1"}, None, 403),
        ({"Origin": "null"}, None, 403),
        ({"Sec-Fetch-Site": "cross-site"}, None, 403),
        ({"Content-Type": "text/plain"}, None, 415),
        ({"Content-Length": "9999999"}, None, 413),
        ({}, "[1]", 400),
        ({}, "{", 400),
        ({}, '{"action": "(gameStep"}', 400),
    ],
)
def test_only_the_page_itself_drives_the_game(stack, open_session, headers, body, status):
    session = open_session("grid")
    view = stack.enter_context(WebView(session.queries, session=session))
    with closing(http.client.HTTPConnection(urlsplit(view.url).netloc, timeout=60)) as connection:
        body = body or json.dumps({"command": "look"})
        connection.request("POST", "/api/act", body, {"Content-Type": "application/json"} | headers)
        assert connection.getresponse().status == status
    assert session.agent.memory.step == (status == 200)
