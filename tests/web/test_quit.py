"""The Quit button."""

from tests.web.client import Client
from upfloat.web.app import create_app

SECRET = "s" * 43


def test_it_asks_first_and_then_stops_the_server(server, page, axe):
    presses = []
    server.app.state.stop = lambda: presses.append("stop")
    page.goto(server.url)
    page.click("#quit")
    page.locator("#dialog").get_by_role("button", name="Cancel").click()
    assert not presses
    page.click("#quit")
    page.get_by_role("button", name="Quit Upfloat").click()
    page.get_by_role("heading", name="Upfloat has stopped").wait_for()
    assert presses == ["stop"]
    axe(page)


def test_a_desk_with_no_server_of_its_own_has_no_button(client):
    assert 'id="quit"' not in client.get("/").text
    assert client.send_form("/quit").status_code == 404


def test_another_computer_cannot_quit(folder):
    presses = []
    app = create_app(folder, host="0.0.0.0", secret=SECRET)
    app.state.stop = lambda: presses.append("stop")
    with Client(app) as client:  # whose address is not this computer's
        client.headers["Authorization"] = f"Bearer {SECRET}"
        home = client.get("/")
        assert (home.status_code, 'id="quit"' in home.text) == (200, False)
        assert "only at the computer that runs Upfloat" in client.send_form("/quit").text
    assert not presses
