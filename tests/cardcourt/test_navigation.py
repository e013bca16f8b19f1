import re

import pytest


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/decks/", [("page", "Decks")]),
        ("/decks/new/", [("true", "Decks")]),
        ("/history/", [("true", "Records")]),
        ("/account/", []),
    ],
)
def test_the_masthead_marks_the_section_that_a_page_is_in(owner, path, marked):
    masthead = owner.get(path).content.decode().partition("</header>")[0]
    assert re.findall(r'aria-current="(\w+)">(\w+)', masthead) == marked


def test_a_forbidden_page_says_whom_it_is_for(owner):
    assert "Only staff can do that." in owner.get("/staff/reports/").content.decode()
