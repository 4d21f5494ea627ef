"""School grades, which are kept as they were typed: "K", "5", "5b", "5th" or "Year 7"."""

import re

from upfloat.model.letters import plain_letters

# The years before grade 1, as a pattern for the start of the text.
_EARLY_YEARS = (
    (r"(pre[- ]?k(indergarten)?|pre[- ]?school|pk|tk|jk|nursery)", -1),  # not prose
    (r"(k|kg|sk|kinder|kindergarten|reception)", 0),
)


def grade_number(grade: str) -> int | None:
    """Return the school year that a grade names: -1 for pre-K, 0 for K, and 5 for "5b".

    Returns None if the text names no year. Of a range, such as "K-3", the first year is returned.
    """
    text = re.sub(r"^grade\W*", "", plain_letters(grade).strip())
    for pattern, year in _EARLY_YEARS:
        if re.match(pattern + r"\b", text):
            return year
    found = re.search(r"(?<!\d)\d{1,2}(?!\d)", text)
    return int(found[0]) if found else None


def grade_order(grade: str) -> tuple[int, int, str]:
    """Return a key that sorts grades from the youngest up, then other texts, then blank ones."""
    year, text = grade_number(grade), plain_letters(grade).strip()
    if year is not None:
        return 0, year, text
    return 1 if text else 2, 0, text
