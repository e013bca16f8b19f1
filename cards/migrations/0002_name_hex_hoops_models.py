from django.db import migrations


class Migration(migrations.Migration):
    # The decks' first migration refers to both by their old names.
    dependencies = [("cards", "0001_initial"), ("decks", "0001_initial")]

    operations = [
        migrations.RenameModel("ActionCard", "HexHoopsAction"),
        migrations.RenameModel("SchemeCard", "HexHoopsScheme"),
    ]
