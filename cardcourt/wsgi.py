import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardcourt.settings")
application = get_wsgi_application()

# Left alone, each full collection walks all that was imported, and stalls a request. `reverse` imports the views.
reverse("home")
gc.collect()
gc.freeze()
