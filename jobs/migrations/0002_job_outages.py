from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="outages",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Times that this step has waited for the database."
            ),
        ),
    ]
