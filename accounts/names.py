"""When two users' names are the same."""

HOUSE_NAME = "House"


def name_key(username: str) -> str:
    """Equal for any two names that PostgreSQL takes for one, through upper case or lower. SQLite folds only ASCII.

    To PostgreSQL a dotless i is an i, and so is a dotted capital I, whose dot Python would keep.
    """
    return username.lower().upper().lower().replace("i\N{COMBINING DOT ABOVE}", "i")


def taken(username: str) -> str:
    return f"The name {username} is taken. Choose another."
