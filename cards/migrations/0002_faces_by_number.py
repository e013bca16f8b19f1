from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(fields=["order", "-year", "set", "card"], name="faces_by_number"),
        ),
    ]
