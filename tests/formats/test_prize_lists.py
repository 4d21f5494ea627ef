from random import Random

import pytest

from upfloat import Category, InputError
from upfloat.formats.prizes import read_amount, read_category, read_prizes


@pytest.mark.parametrize(
    ("text", "amounts", "currency"),
    [
        ("500,300,100", [500, 300, 100], ""),
        ("100,50", [100, 50], ""),
        ("500 300 100", [500, 300, 100], ""),
        ("500/300/100", [500, 300, 100], ""),
        ("500 - 300 - 100", [500, 300, 100], ""),
        ("$1,000, $500", [1000, 500], "$"),
        ("$1,000,$500", [1000, 500], "$"),
        ("£1,500 £750", [1500, 750], "£"),
        ("€500,300,100", [500, 300, 100], "€"),
        ("1.000,50 €; 62,50 €", [1000.5, 62.5], "€"),
        ("1 000 Kč, 500 Kč", [1000, 500], "Kč"),
        ("12\u00a0500 zł", [12500], "zł"),
        ("CHF 1'200.-; CHF 800.-", [1200, 800], "CHF"),
        ("300,- 200,-", [300, 200], ""),
        ("Rs. 1,00,000; Rs. 50,000", [100000, 50000], "Rs."),
        ("R$ 200 + R$ 100", [200, 100], "R$"),
        ("1.000,500", [1000, 500], ""),
        ("10,000", [10000], ""),
        ("1,500;", [1500], ""),
        ("$1,500", [1500], "$"),
        ("7,50;", [7.5], ""),
        ("20,00", [20], ""),
        ("62,50;", [62.5], ""),
        ("12.50,7.50", [12.5, 7.5], ""),
        ("100,3x50", [100, 50, 50, 50], ""),
        ("€100; 2 × €12,50", [100, 12.5, 12.5], "€"),
    ],
)
def test_lists_as_organisers_write_them(text, amounts, currency):
    assert read_prizes(text, "The list") == (amounts, currency)


@pytest.mark.parametrize(
    "text",
    [
        *("", "€", "1,000,500", "1,500,750", "1 000 500", "12,50", "62,50", "1.000,50", "€100,50"),
        *("100,200", "1k", "2 lakh", "-5", "1.2.3", "1.000.50", "00,00", "€500, $300", "trophy"),
        *("5,10", "€5,10", "10,20", "50,100", "50 100", "1,500", "100,50, 25", "300,200 100"),
        *("500 300, 100", "EUR 500, USD 300"),
    ],
)
def test_what_is_ambiguous_or_no_amount_is_refused(text):
    with pytest.raises(InputError, match="The list"):
        read_prizes(text, "The list")


def test_a_single_amount_may_have_a_decimal_comma():
    assert read_amount("12,50 €", "The minimum") == 12.5


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("U1800: 200,100", Category("U1800", [200, 100])),
        ("Best junior = U18 : 50", Category("Best junior", [50], "U18")),
        ("club=Elm Mount: 50", Category("club=Elm Mount", [50])),
    ],
)
def test_categories(text, category):
    assert read_category(text) == (category, "")


def test_a_category_needs_a_colon():
    with pytest.raises(InputError, match="colon"):
        read_category("U1800 200")


def test_any_text_is_read_or_refused():
    rng, read = Random(1), 0
    for _ in range(5000):
        text = "".join(rng.choices("0011559,,.; x€'-/¤k", k=rng.randint(1, 9)))
        try:
            amounts, _ = read_prizes(text, "The list")
        except InputError:
            continue
        read += 1
        assert amounts == sorted(amounts, reverse=True)
    assert read > 100
