import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from upfloat.cli import main
from upfloat.web import server

SOURCE = {"PYTHONPATH": str(Path(__file__).parents[2] / "src")}


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_it_starts_is_found_by_a_second_start_and_ends(tmp_path, monkeypatch, capsys):
    command = ["serve", "--data", str(tmp_path / "new")]
    with subprocess.Popen(
        [sys.executable, "-m", "upfloat", *command, "--port", "0", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | SOURCE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert str(tmp_path / "new") in process.stdout.readline()
            assert httpx.get(f"{link}pulse", trust_env=False, timeout=30).status_code == 204
            opened = []
            monkeypatch.setattr(server, "open_browser", opened.append)
            monkeypatch.setattr(server, "serve", lambda *_: pytest.fail("it started again"))
            monkeypatch.setattr(sys, "stdout", None)  # as under pythonw
            assert (main(command), main([*command, "--port", "0"])) == (0, 0)
            assert opened == [link, link]
            (tmp_path / ".port").write_text(link.split(":")[2].strip("/"), "utf-8")
            assert server.running(tmp_path, "127.0.0.1") is None
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()
    assert not list((tmp_path / "new").iterdir())


@pytest.mark.parametrize("hosts", [("127.0.0.1", "localhost"), ("localhost", "127.0.0.1")])
def test_a_start_with_another_host_runs_no_second_desk(tmp_path, monkeypatch, capsys, hosts):
    command = ["serve", "--data", str(tmp_path), "--port", "0", "--hall-host", "127.0.0.1"]
    first, second = ([*command, "--host", host] for host in hosts)
    opened = []

    def open_and_end(link):
        opened.append(link)
        raise KeyboardInterrupt

    monkeypatch.setattr(server, "open_browser", open_and_end)
    with subprocess.Popen(
        [sys.executable, "-m", "upfloat", *first, "--no-browser"],
        stdout=subprocess.PIPE,
        env=os.environ | SOURCE,
    ) as process:
        try:
            assert b"is running at" in process.stdout.readline()
            assert (main(second), opened) == (3, [])
            assert f"already running on {tmp_path.resolve()}" in capsys.readouterr().err
        finally:
            process.kill()
    assert (main(second), len(opened)) == (0, 1)


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(tmp_path, monkeypatch, capsys):
    def announced(link, *_):
        links.append(link)
        raise KeyboardInterrupt

    links = []
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--data", str(tmp_path), "--port", str(port)]) == 3
        assert f"Port {port} is in use" in capsys.readouterr().err
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        server.serve(tmp_path, "127.0.0.1", None, announced)
    assert [f":{port}/" in link for link in links] == [False]


def test_the_other_commands_import_none_of_it():
    code = "import sys; from upfloat.cli import main; main(['rounds', '8']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ | SOURCE)
    assert b"upfloat.cli.commands.rounds" in run.stdout
    assert not re.search(b"litestar|uvicorn|jinja2|upfloat.web", run.stdout)
