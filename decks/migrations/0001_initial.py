import django.db.models.deletion
from django.db import migrations, models

import cards.models.rulesets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("cards", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.SlugField(default="legends")),
                ("name", models.CharField(max_length=80)),
                (
                    "format",
                    models.CharField(
                        choices=[("set", "Set Mode"), ("tier", "Tier Mode"), ("team", "Team Mode")], max_length=10
                    ),
                ),
                (
                    "year",
                    models.PositiveSmallIntegerField(blank=True, help_text="2003 is the 2003-04 season.", null=True),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("unlisted", "Unlisted"), ("public", "Public")],
                        default="private",
                        max_length=10,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=cards.models.rulesets.new_link_key,
                        editable=False,
                        help_text="In an unlisted deck's link.",
                        max_length=24,
                    ),
                ),
                ("notes", models.TextField(blank=True, max_length=5000)),
                (
                    "owned_only",
                    models.BooleanField(default=False, help_text="The builder offers only its owner's collection."),
                ),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("legal", models.BooleanField(default=False, editable=False)),
                ("size", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("standing", models.JSONField(default=dict, editable=False, help_text="What `errata` compares with.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("updated", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="decks", to="accounts.gm"
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="decks", to="cards.ruleset"
                    ),
                ),
                (
                    "set",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decks",
                        to="cards.cardset",
                    ),
                ),
                (
                    "star",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="cards.card",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decks",
                        to="cards.teamname",
                    ),
                ),
            ],
            options={
                "ordering": ["-updated", "-id"],
            },
        ),
        migrations.CreateModel(
            name="PlaybookCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("copies", models.PositiveSmallIntegerField()),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cards.hexhoopsaction"
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playbook",
                        to="decks.deck",
                    ),
                ),
            ],
            options={
                "ordering": ["card_id"],
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="slots", to="cards.card"
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="decks.deck"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TeamScheme",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "deck",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schemes",
                        to="decks.deck",
                    ),
                ),
                (
                    "scheme",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cards.hexhoopsscheme"
                    ),
                ),
            ],
            options={
                "ordering": ["scheme_id"],
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("snapshot", models.JSONField()),
                ("summary", models.TextField()),
                (
                    "undo_to",
                    models.PositiveIntegerField(help_text="The version that undoing this one goes back to.", null=True),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "deck",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="decks.deck",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.AddIndex(
            model_name="deck",
            index=models.Index(fields=["visibility", "-updated", "-id"], name="decks_deck_visibil_3c2c35_idx"),
        ),
        migrations.AddConstraint(
            model_name="deck",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("format", "team"), ("set", None), ("team__isnull", False), ("year__isnull", False)),
                    models.Q(("format__in", ["set", "tier"]), ("set__isnull", False), ("team", None), ("year", None)),
                    _connector="OR",
                ),
                name="a_deck_has_the_pool_of_its_format",
                violation_error_message="Team Mode takes a team and a year; Set and Tier Mode take a set.",
            ),
        ),
        migrations.AddConstraint(
            model_name="playbookcard",
            constraint=models.UniqueConstraint(fields=("deck", "card"), name="one_count_an_action_card"),
        ),
        migrations.AddConstraint(
            model_name="playbookcard",
            constraint=models.CheckConstraint(
                condition=models.Q(("copies__range", (1, 30))), name="copies_fit_a_playbook"
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("deck", "card"), name="a_card_is_in_a_deck_once"),
        ),
        migrations.AddConstraint(
            model_name="teamscheme",
            constraint=models.UniqueConstraint(fields=("deck", "scheme"), name="a_team_has_a_scheme_once"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(fields=("deck", "number"), name="a_version_is_numbered_once"),
        ),
    ]
