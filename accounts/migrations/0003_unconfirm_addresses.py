from django.db import migrations, models


def unconfirm(apps, _editor):  # type: ignore[no-untyped-def]
    """Nobody has shown that an address given so far is theirs."""
    apps.get_model("accounts", "User").objects.update(unconfirmed_email=models.F("email"), email="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_security")]

    operations = [migrations.RunPython(unconfirm, migrations.RunPython.noop)]
