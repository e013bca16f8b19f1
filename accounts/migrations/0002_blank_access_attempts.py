from django.apps.registry import Apps
from django.db import migrations


def blank(apps: Apps, _editor: object) -> None:
    """The forms that django-axes kept with wrong passwords can hold right ones."""
    apps.get_model("axes", "AccessAttempt").objects.update(get_data="", post_data="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("axes", "0009_add_session_hash")]

    operations = [migrations.RunPython(blank, migrations.RunPython.noop)]
