import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config import data_folder, identity_provider, mail_server, record_store, server_mode

env = environ.Env()

DATABASE_URL, REDIS_URL, PUBLIC_URL = server_mode.read(env)
SERVER_MODE = bool(DATABASE_URL)

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = data_folder.prepare()

SECRET_KEY = data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("TABLESIDE_DEBUG", default=False)
# A laptop's address changes with every room that it visits.
ALLOWED_HOSTS = ["*"]
# `serve` replaces this with its --host.
LISTEN_HOST = "0.0.0.0"

INSTALLED_APPS = [
    "training",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.phone_language.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.typed_address.middleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "training.views.held_forms.middleware",
    "axes.middleware.AxesMiddleware",
]

# A rehearsal shows our own screens side by side.
X_FRAME_OPTIONS = "SAMEORIGIN"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [SELF],
        "object-src": [NONE],
    }
}

if PUBLIC_URL:
    # uvicorn takes the scheme and the visitor's address from the headers of a proxy on this machine.
    MIDDLEWARE.insert(0, "config.public_address.PublicAddressMiddleware")
    ALLOWED_HOSTS = [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0]]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
SILENCED_SYSTEM_CHECKS = [
    "security.W019",  # Asks that not even our own pages be framed.
    "security.W021",  # Joining the browsers' HSTS preload list is for the domain's owner to decide.
]

ROOT_URLCONF = "config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "environment": "config.jinja.environment",
            "context_processors": ["django.contrib.messages.context_processors.messages"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tableside.sqlite3",
        "OPTIONS": {
            # Without secure_delete, an erased name would linger in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
if SERVER_MODE:
    DATABASES = {"default": server_mode.database(DATABASE_URL)}
    CACHES = {"default": server_mode.cache(REDIS_URL)}
    MIDDLEWARE.append("config.refuse_nul.RefuseNulMiddleware")
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "training.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
# Browsers share cookies between ports, so Django's own names would clash with other apps on the laptop.
SESSION_COOKIE_NAME = "tableside_session"
CSRF_COOKIE_NAME = "tableside_csrf"
CSRF_FAILURE_VIEW = "training.views.held_forms.csrf_failure"
SESSION_COOKIE_AGE = int(timedelta(days=14).total_seconds())

# A shop has one address, so a lockout is for one username at one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "training.views.sign_in.attempted_username"
AXES_LOCKOUT_CALLABLE = "training.views.sign_in.locked_out"

# Company sign-in is optional. A problem stops `serve`, and no other command.
OIDC_ISSUER = env.str("TABLESIDE_OIDC_ISSUER", default="").strip()
OIDC_CLIENT_ID = env.str("TABLESIDE_OIDC_CLIENT_ID", default="").strip()
# Not through `env`, which takes a leading $ for another variable's name.
OIDC_CLIENT_SECRET = os.environ.get("TABLESIDE_OIDC_CLIENT_SECRET", "").strip()
OIDC_PROBLEM = identity_provider.problem(OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET)

# Mail is optional: with no EMAIL_URL, none is sent.
EMAIL_URL = env.str("EMAIL_URL", default="").strip()
_mail = mail_server.read(EMAIL_URL) if EMAIL_URL else {}
vars().update(_mail or {})
# It stops `serve` and `worker`, but must not stop a backup.
EMAIL_PROBLEM = mail_server.PROBLEM if _mail is None else ""
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("TABLESIDE_EMAIL_FROM", default="Tableside <tableside@localhost>")

# So is a learning system: with no TABLESIDE_XAPI_URL, no completion is sent.
XAPI_URL = env.str("TABLESIDE_XAPI_URL", default="").strip().rstrip("/").removesuffix("/statements")
XAPI_KEY = env.str("TABLESIDE_XAPI_KEY", default="").strip()
# Not `env.str`, which would take a leading $ for the name of another variable.
XAPI_SECRET = os.environ.get("TABLESIDE_XAPI_SECRET", "").strip()
XAPI_HOME = env.str("TABLESIDE_XAPI_HOME", default="").strip()
XAPI_SINCE = env.str("TABLESIDE_XAPI_SINCE", default="").strip()
XAPI_PROBLEM = record_store.problem(XAPI_URL, XAPI_KEY, XAPI_SECRET, XAPI_HOME, XAPI_SINCE)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_NAME = "tableside_language"
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
MEDIA_ROOT = DATA_DIR / "reports"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"outage": {"()": "config.logs.DatabaseOutage"}, "redis": {"()": "config.logs.RedisOutage"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["outage", "redis"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}},
}
