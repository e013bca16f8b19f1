from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]

    operations = [migrations.RenameField(model_name="ledger", old_name="unrated_from", new_name="rate_from")]
