from cardcourt.settings import *  # noqa: F403

# Otherwise most of a run goes on hashing wrong passwords.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
