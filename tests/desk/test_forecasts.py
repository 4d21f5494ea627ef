import multiprocessing
import threading
from types import SimpleNamespace

import pytest

from tests.wall_chart import event
from upfloat import InputError, forecast
from upfloat.desk import background
from upfloat.desk.standings import forecasts
from upfloat.desk.standings.forecasts import Forecasting, Forecasts
from upfloat.web.browser_app.runner import WorkerRunner, do_work


def test_one_is_made_at_a_time_and_none_outlives_its_stop():
    made, long = Forecasts(), event(200)
    job = made.start("a", long, 3)
    assert made.start("a", long, 3) is job
    with pytest.raises(InputError, match="Another section"):
        made.start("b", long, 3)
    newer = made.start("a", long, 5)
    assert not job.is_running
    newer.stop()
    assert (newer.found, newer.problem) == (None, "The forecast was stopped.")
    assert not multiprocessing.active_children()


def test_the_time_is_bounded(monkeypatch):
    monkeypatch.setattr(forecasts, "MOST_SECONDS", -1)
    job = Forecasts().start("a", event(200), 3)
    job.wait()
    assert "took too long" in job.problem


def test_a_refusal_is_passed_on():
    job = Forecasts().start("a", event(8, total_rounds=None), 3)
    job.wait()
    assert "number of rounds is not given" in job.problem


def test_a_forecast_made_inline_is_the_same_and_needs_no_thread(monkeypatch):
    small = event(4, total_rounds=1)
    in_process = Forecasts().start("a", small, 2)
    in_process.wait()
    monkeypatch.setattr(background, "RUNS_INLINE", True)
    monkeypatch.setattr(threading.Thread, "start", None)
    inline = Forecasts().start("a", small, 2)
    assert (inline.is_running, inline.problem, inline.percent) == (False, "", 100)
    assert inline.found == in_process.found
    assert "number of rounds" in Forecasts().start("a", event(8, total_rounds=None), 3).problem


def test_a_browsers_second_worker_passes_on_the_estimate_and_the_same_answer(monkeypatch):
    def sent(content):
        return SimpleNamespace(to_bytes=lambda: content)

    started, ended = [], []

    def start_worker(*work_and_listener):
        started.append(work_and_listener)
        return SimpleNamespace(terminate=lambda: ended.append(True))

    monkeypatch.setattr(background, "RUNS_INLINE", True)
    monkeypatch.setattr(background, "_without_threads", WorkerRunner(start_worker))
    job, runs_seen = Forecasting(event(30), 3, runs=60), set()
    [(work, hear)] = started

    def tell(news):
        hear("progress", sent(news))
        runs_seen.add(job.so_far and job.so_far.runs)

    hear("answer", sent(do_work(sent(work), tell)))
    assert len(runs_seen) > 2
    assert (job.is_running, ended, job.found) == (False, [True], forecast(event(30), runs=60))
