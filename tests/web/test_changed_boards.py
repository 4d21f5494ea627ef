"""The desk offers a sheet of changed boards when there are some, and a PGN of the top boards."""

from tests.paper import pages

AT = "/events/test-open/1"


def test_the_sheet_is_offered_only_once_the_round_is_changed(client, arbiter):
    first, second, *_others = arbiter.start_round().games
    places = f"{AT}/print", f"{AT}/round/1"
    assert not any("changes.pdf" in client.get(place).text for place in places)
    arbiter("swap-players", round=1, player=first.black, other=second.white)
    assert all("changes.pdf" in client.get(place).text for place in places)
    [sheet] = pages(client.get(f"{AT}/print/changes.pdf").content)
    assert "Player 1" in sheet
    assert "Player 3" not in sheet


def test_the_print_tab_downloads_the_top_boards(page, server, arbiter):
    arbiter.start_round()
    page.goto(f"{server.url}{AT}/print")
    page.get_by_label("Boards", exact=True).fill("3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PGN").click()
    assert download.value.path().read_text("utf-8").count("[Round ") == 3
