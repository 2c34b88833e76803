import atexit
import os
import shutil
import tempfile

os.environ["TABLESIDE_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="tableside-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["EMAIL_URL"] = os.environ["TABLESIDE_PUBLIC_URL"] = ""

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

# In a file, so that threads contend for it as they do in a real room.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
