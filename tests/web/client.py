"""Litestar's test client, as a browser that has opened a page."""

import re
from html import unescape

from litestar.testing import TestClient


class Client(TestClient):
    def __init__(self, app, base_url="http://127.0.0.1"):
        super().__init__(app, base_url=base_url)
        self.follow_redirects = True

    @property
    def token(self):
        return re.search('data-csrf="(.*?)"', self.get("/no-such-page").text)[1]

    def send_form(self, url, files=None, htmx=True, **fields):
        """With the token and, under an event's address, its latest revision."""
        if name := re.match("/events/([^/]+)", url):
            file = self.app.state.desk.folder.open(name[1])
            fields.setdefault("revision", file.state().revision)
        headers = {"HX-Request": "true"} if htmx else {}
        return self.post(url, data={"csrf": self.token, **fields}, files=files, headers=headers)

    def do(self, action, event="test-open", **fields):
        return self.send_form(f"/events/{event}/do/{action}", **fields)


def words(response):
    """The text of a page, without its tags."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())
