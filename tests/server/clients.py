import json
import time
from contextlib import contextmanager
from itertools import count
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.builders import cookie_of, sensible_move
from tests.serving import PATIENCE_SECONDS

_ids = count()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def get(server, path, host="127.0.0.1"):
    """The status and the text."""
    try:
        response = build_opener(ProxyHandler({})).open(Request(server.url + path, headers={"Host": host}))
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


class Screen:
    def __init__(self, socket):
        self.socket, self.html = socket, ""

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE_SECONDS))
        self.html = message.get("content", self.html)
        return message

    def wait_for(self, text):
        while text not in self.html:
            self.receive()

    def play(self, table, seat):
        prompt, move_id = table.game.prompt(table.load_state()), f"move-{next(_ids)}"
        answer = {"id": move_id, "table": table.pk, "prompt": prompt, "move": sensible_move(table, seat)}
        self.socket.send(json.dumps(answer))
        while (message := self.receive()).get("ack") != move_id:
            pass
        assert "refused" not in message


@contextmanager
def screen(url, origin="http://127.0.0.1", cookie="", **options):
    with connect(url, origin=origin, additional_headers={"Cookie": cookie}, proxy=None, **options) as socket:
        opened = Screen(socket)
        opened.wait_for("<")
        yield opened


def phone(server, person):
    url = f"ws://127.0.0.1:{server.port}/play/{person.key}/socket/"
    return screen(url, cookie=f"tableside_phone={cookie_of(person.name)}", max_queue=None)
