"""Settings. With no configuration the site runs on SQLite; docs/hosting.md and security.md list the variables."""

import os
from datetime import timedelta
from pathlib import Path

import environ

from cardcourt import backends, security
from cardcourt.home import find_home, secret_key

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
CARDCOURT_HOME = find_home()

SECRET_KEY = env.str("CARDCOURT_SECRET_KEY", "") or secret_key(CARDCOURT_HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("CARDCOURT_HOSTS", default=[])]
REDIS_URL = env.str("REDIS_URL", "")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = max(env.int("CARDCOURT_WORKERS", CORES), 1)
JOB_SECONDS = max(env.int("CARDCOURT_JOB_SECONDS", 600), 1)
HEALTH_SECONDS = 2
LAB_QUOTA = env.int("CARDCOURT_LAB_QUOTA", 300_000)

# Empty unless given. Links take theirs from accounts.address.
SITE_URL = env.str("CARDCOURT_URL", "").rstrip("/")
MAIL_IS_CONFIGURED = bool(env.str("EMAIL_URL", ""))
globals().update(backends.mail(env.str("EMAIL_URL", "")))
DEFAULT_FROM_EMAIL = env.str("CARDCOURT_MAIL_FROM", "Card Court <cardcourt@localhost>")
EMAIL_TIMEOUT = 5

if SITE_URL:
    ALLOWED_HOSTS.append(security.host_of(SITE_URL))
globals().update(security.https(SITE_URL, hsts_days=security.whole_number("CARDCOURT_HSTS_DAYS", 180)))
PROXIES = security.whole_number("CARDCOURT_PROXIES", 0)
BY_INVITATION = security.by_invitation(env.str("CARDCOURT_SIGN_UP", ""))
LIMITS = security.limits(env.str("CARDCOURT_LIMITS", ""))

DATABASES = {"default": backends.database(env.str("DATABASE_URL", ""), CARDCOURT_HOME)}
CACHES = {"default": backends.cache(REDIS_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "cardcourt",
    "matches",
    "decks",
    "cards",
    "jobs",
    "accounts",
    "axes",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "cardcourt.middleware.content_security_policy",
    "cardcourt.middleware.limit_request_size",
    "cardcourt.outages.FrozenDatabaseGuard",
    "cardcourt.writers.WritersInLine",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "cardcourt.middleware.htmx_follows_sign_in",
    "accounts.limits.middleware",
    "axes.middleware.AxesMiddleware",
    "cardcourt.middleware.RefusalPage",
]
ROOT_URLCONF = "cardcourt.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.current.template_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "accounts.templatetags.moderation_tags",
            ],
        },
    }
]
FORM_RENDERER = "cardcourt.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["accounts.lockout.LockingBackend"]
AXES_FAILURE_LIMIT, AXES_COOLOFF_TIME = 10, timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "accounts.clients.client_address"
AXES_USERNAME_CALLABLE = "accounts.lockout.name_tried"
AXES_LOCKOUT_CALLABLE = "accounts.lockout.keep_response"
AXES_HANDLER = "accounts.lockout.ForgetfulHandler"
AXES_DISABLE_ACCESS_LOG = True
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

TIME_ZONE = env.str("CARDCOURT_TIME_ZONE", "UTC")
USE_I18N = False
NBA_STATS_URL = env.str("CARDCOURT_NBA_STATS_URL", "")
MAX_UPLOAD_BYTES = 50 * 1024 * 1024

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": [
        "cardcourt.api.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_METADATA_CLASS": "cardcourt.api.Metadata",
    "DEFAULT_PAGINATION_CLASS": "cardcourt.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "cardcourt.api.handle_exception",
    # `format` is a word of the game, and a filter on decks.
    "URL_FORMAT_OVERRIDE": None,
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Card Court",
    "DESCRIPTION": "Cards, decks and Series. Every pair is `[seat 0, seat 1]`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Several models have a `kind` or a `status`; inline choices keep their names from colliding.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}},
}
