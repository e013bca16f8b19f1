"""Telling a database that is stopped, locked or full from a fault of ours, such as a bad query."""

import sqlite3

from django.db import InterfaceError, OperationalError

_SQLITE_OUTAGES = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
# The classes of SQLSTATE for a lost connection, a lack of resources and a shutdown.
_POSTGRESQL_OUTAGES = ("08", "53", "57")
# In the last class, but it is what a query gets for being too slow.
_QUERY_CANCELLED = "57014"


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    # Without a state, the server never answered.
    state = getattr(cause, "sqlstate", None)
    return state is None or (state.startswith(_POSTGRESQL_OUTAGES) and state != _QUERY_CANCELLED)
