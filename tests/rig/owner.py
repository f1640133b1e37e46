"""A live box with its screens on, and a phone that has joined it."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.rig.phone import Phone
from tests.rig.waiting import wait_until

CODE = re.compile(r"code (\d{6})")


def code_of(box):
    """The latest that the box has shown on its terminal."""
    wait_until(lambda: CODE.search(box.errors))
    return CODE.findall(box.errors)[-1]


def joined(box, port):
    phone = Owner(port)
    assert phone.ask("/join", {"code": code_of(box)}).status == 204
    return phone


def press_when_asked(box, press):
    while "button" not in box.expect("asked", choices=[])["question"]:
        pass
    box.expect("waiting")
    press()


class Owner(Phone):
    def with_a_press(self, box, path, body=None):
        with ThreadPoolExecutor(1) as apart:
            asking = apart.submit(self.ask, path, body or {})
            press_when_asked(box, box.type)
            return asking.result()

    def unlock(self, box):
        assert self.with_a_press(box, "/owner/unlock").status == 200
        return self

    def json(self, path, body=None):
        response = self.ask(f"/owner/{path}", body)
        assert response.status == 200, response.read()
        return json.load(response)

    def refusal(self, path, body, **headers):
        response = self.ask(f"/owner/{path}", body, **headers)
        assert response.status == 400
        return response.read().decode()

    def set(self, key, value):
        return fields(self.json("setting", {"key": key, "value": value}))[key]


def fields(overview):
    return {field["key"]: field for section in overview["sections"] for field in section["fields"]}
