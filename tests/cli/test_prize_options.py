from upfloat import simulate, write
from upfloat.cli import main


def test_a_category_can_be_given_as_it_is_to_the_print_command(tmp_path, capsys):
    write(simulate(12, 3, seed=1), file := str(tmp_path / "open.json"))
    assert main(["prizes", file, "--prizes", "500", "--category", "U2400: 100"]) == 0
    expected = capsys.readouterr().out
    assert main(["prizes", file, "--prizes", "500", "--prizes", "U2400: 100"]) == 0
    assert capsys.readouterr().out == expected
    assert "U2400 1st" in expected
