"""The hall closes a connection that never finishes its request, and no other."""

import socket
import time

import pytest

from upfloat.web import connections

REQUEST = b"GET /events/test-open/live HTTP/1.1\r\nHost: localhost\r\n"
FORM = b"POST /link/test-open/code HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n"


@pytest.fixture
def connect(arbiter, hall_server, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.3)
    arbiter("set-hall", is_open=True)

    def connect(sent):
        connection = socket.create_connection(("127.0.0.1", hall_server.port), 20)
        connection.sendall(sent)
        return connection

    return connect


def all_that_comes(connection):
    """Return what is received until the server closes the connection."""
    with connection, connection.makefile("rb") as answer:
        return answer.read()


@pytest.mark.parametrize("sent", [b"", REQUEST, FORM + b"result="])
def test_a_silent_or_half_sent_connection_is_closed(connect, sent):
    assert b"200 OK" not in all_that_comes(connect(sent))


def test_a_stream_of_news_outlasts_a_silent_connection(arbiter, connect):
    stream = connect(REQUEST + b"Accept: text/event-stream\r\n\r\n")
    with stream, stream.makefile("rb") as lines:
        news = (line for line in lines if line.startswith(b"data:"))
        first = next(news)
        assert all_that_comes(connect(b"")) == b""
        arbiter.start_round()
        assert next(news) != first


def test_a_body_that_comes_a_letter_at_a_time_is_cut_off(connect):
    def trickle(connection):
        for _letter in range(2999):
            connection.sendall(b"a")
            time.sleep(0.01)

    with connect(FORM.replace(b": 50", b": 3000")) as connection, pytest.raises(ConnectionError):
        trickle(connection)
