"""The product's settings, cut off from whatever site the developer's shell points at."""

import atexit
import os
import shutil
import tempfile

for name in [
    name for name in os.environ if name.startswith("CARDCOURT_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
]:
    del os.environ[name]
os.environ["CARDCOURT_HOME"] = tempfile.mkdtemp(prefix="cardcourt-tests-")
atexit.register(shutil.rmtree, os.environ["CARDCOURT_HOME"], ignore_errors=True)

ON_POSTGRES = os.environ.get("TEST_DATABASE") == "postgres"
if ON_POSTGRES:
    # conftest.py fills in the port, once it has started the server.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/postgres"

from cardcourt.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files as it starts.
WHITENOISE_AUTOREFRESH = True
# No test may reach NBA.com. Those of sync_stats point this at their stand-in.
NBA_STATS_URL = "stand-in://missing"
# A machine that stalls must not pass for a frozen database.
HEALTH_SECONDS = 120
os.environ["PGCONNECT_TIMEOUT"] = "120"
