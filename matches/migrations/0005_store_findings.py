from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_fixed_terms")]

    operations = [
        migrations.RenameField("study", "series", "most_series"),
        migrations.AlterField("study", "most_series", models.PositiveIntegerField()),
        migrations.AlterField(
            "study",
            "design",
            models.JSONField(help_text="This round's experiment, with a copy of the decks and rules.", null=True),
        ),
        migrations.AddField(
            "study",
            "findings",
            models.JSONField(blank=True, help_text="As the API gives them. Null until a piece is in.", null=True),
        ),
        migrations.AddField(
            "study",
            "link_key",
            models.CharField(blank=True, help_text="By which its owner reached that deck or ruleset.", max_length=24),
        ),
        migrations.AddField("study", "owned_only", models.BooleanField(default=False)),
    ]
