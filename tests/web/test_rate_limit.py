"""The public pages limit each address, at a level that a hall behind one router does not reach."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest

from tests.web.browser import Server
from upfloat.web.hall import rate_limit
from upfloat.web.hall.app import create_hall_app
from upfloat.web.public_url import parse_public_url

ROUTER = "192.0.2.1"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate_limit, "time", clock)
    return clock


class Visits:
    """The limit around an app that answers at once, but keeps "/live" open until `ended` is set."""

    def __init__(self):
        self.ended, self.limit, self.streams = asyncio.Event(), rate_limit.RateLimit(self._app), []

    async def _app(self, scope, _receive, send):
        await send({"status": 200})
        if scope["path"] == "/live":
            await self.ended.wait()

    async def statuses(self, address, count, path="/"):
        statuses = Counter()

        async def note(message):
            statuses.update([message["status"]] if "status" in message else [])

        for _request in range(count):
            request = self.limit({"client": (address, 1), "path": path}, None, note)
            if path == "/live":
                self.streams.append(asyncio.create_task(request))
            else:
                await request
        await asyncio.sleep(0)
        return statuses


def run(story):
    """In a thread, since the browser tests leave an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, story(Visits())).result()


def test_a_thousand_phones_behind_one_router_are_never_refused(clock):
    async def story(visits):
        assert await visits.statuses(ROUTER, 10 * 1000) == {200: 10_000}  # all arrive at once
        assert await visits.statuses(ROUTER, 2 * 1000, "/live") == {200: 2000}
        for _second in range(100):  # results come, and everybody opens a page each five seconds
            clock.now += 1
            assert await visits.statuses(ROUTER, 100 + 2 * 200) == {200: 500}

    run(story)


def test_a_flood_is_refused_for_its_own_address_and_only_while_it_lasts(clock):
    async def story(visits):
        assert await visits.statuses(ROUTER, 20_010) == {200: 20_000, 429: 10}
        assert await visits.statuses("192.0.2.2", 1) == {200: 1}
        clock.now += 1
        assert await visits.statuses(ROUTER, 610) == {200: 600, 429: 10}

    run(story)


def test_one_network_cannot_take_all_the_live_connections():
    async def story(visits):
        assert await visits.statuses("2001:db8::1", 3001, "/live") == {200: 3000, 429: 1}
        assert await visits.statuses("2001:db8::2", 1) == {429: 1}
        assert await visits.statuses("2001:db8:0:1::1", 1) == {200: 1}
        visits.ended.set()
        await asyncio.gather(*visits.streams)
        assert await visits.statuses("2001:db8::1", 1) == {200: 1}

    run(story)


@pytest.mark.parametrize(("address", "last"), [("https://example.org/hall", 200), (None, 429)])
def test_the_forwarded_address_counts_only_behind_a_proxy(folder, monkeypatch, address, last):
    monkeypatch.setattr(rate_limit, "BURST", 2)
    forwarded = [ROUTER, ROUTER, f"192.0.2.99, {ROUTER}", "192.0.2.2"]
    public_url = address and parse_public_url(address)
    with (
        Server(folder, create_hall_app, public_url=public_url) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as proxy,
    ):
        answers = [proxy.get("/", headers={"X-Forwarded-For": sender}) for sender in forwarded]
    assert [answer.status_code for answer in answers] == [200, 200, 429, last]
    assert answers[2].headers["Retry-After"] == "5"
