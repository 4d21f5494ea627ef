"""The desk collects garbage between requests, and never stops doing so."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

from upfloat.ranking.standings import Standings
from upfloat.web.collecting import collecting_between_requests, without_collecting


def test_the_collector_resumes_when_the_first_of_two_overlapping_requests_fails():
    async def overlap():
        ends = [asyncio.Future(), asyncio.Future()]
        app = collecting_between_requests(lambda end, _receive, _send: end)
        first, second = [asyncio.create_task(app(end, None, None)) for end in ends]
        await asyncio.sleep(0)
        seen.append(gc.isenabled())
        ends[0].set_exception(ValueError())
        await asyncio.gather(first, return_exceptions=True)
        seen.append(gc.isenabled())
        ends[1].set_result(None)
        await second
        seen.append(gc.isenabled())

    seen = []
    gc.enable()
    with ThreadPoolExecutor() as pool:  # the browser tests keep a loop running in this thread
        pool.submit(asyncio.run, overlap()).result()
    assert seen == [False, True, True]


def test_the_standings_of_a_page_are_freed_without_the_collector(client, arbiter):
    def count():
        return sum(type(thing) is Standings for thing in gc.get_objects())

    arbiter.play_round()
    gc.collect()
    with without_collecting():
        before = count()
        assert client.get("/events/test-open/1/standings").status_code == 200
        assert count() == before
