import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import matches.models.series


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("cards", "0001_initial"),
        ("decks", "0001_initial"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("winner", models.PositiveSmallIntegerField()),
                ("points_0", models.SmallIntegerField()),
                ("points_1", models.SmallIntegerField()),
                ("home", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("overtime", models.BooleanField(default=False)),
                ("theme", models.CharField(blank=True, help_text="Such as its Win Condition.", max_length=60)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.SlugField()),
                ("format", models.CharField(blank=True, max_length=20)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("played", "Played"),
                            ("simulated", "Simulated"),
                            ("logged", "Logged"),
                            ("exhibition", "Exhibition"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("stopped", "Stopped"),
                            ("unconfirmed", "Unconfirmed"),
                            ("disputed", "Disputed"),
                        ],
                        default="running",
                        max_length=12,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        choices=[("played_out", "Played Out"), ("resigned", "Resigned"), ("forfeited", "Forfeited")],
                        default="played_out",
                        max_length=10,
                    ),
                ),
                ("why_stopped", models.TextField(blank=True)),
                ("why_unrated", models.TextField(blank=True, help_text="Empty if the Series may be rated.")),
                ("winner", models.PositiveSmallIntegerField(blank=True, help_text="The seat.", null=True)),
                ("seed", models.BigIntegerField(blank=True, help_text="Secret until the Series ends.", null=True)),
                (
                    "pace",
                    models.CharField(
                        blank=True,
                        choices=[("live", "Live"), ("correspondence", "Correspondence"), ("untimed", "Untimed")],
                        help_text="Empty unless it is played at the board.",
                        max_length=14,
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField(blank=True, help_text="For each decision.", null=True)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Rises with each change, for those who poll."),
                ),
                (
                    "share_key",
                    models.CharField(
                        default=matches.models.series.new_key,
                        help_text="Opens the replay of a private Series.",
                        max_length=16,
                    ),
                ),
                ("played_on", models.DateField(default=django.utils.timezone.localdate)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "private_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
                "ordering": ["-played_on", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Matchup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.CharField(max_length=10)),
                ("stat", models.CharField(max_length=20)),
                ("card_0", models.BigIntegerField(db_index=True)),
                ("card_1", models.BigIntegerField(db_index=True)),
                ("player_0", models.CharField(max_length=100)),
                ("player_1", models.CharField(max_length=100)),
                ("points_0", models.SmallIntegerField()),
                ("points_1", models.SmallIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="matchups", to="matches.game"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SeriesLog",
            fields=[
                (
                    "series",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="log",
                        serialize=False,
                        to="matches.series",
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("setup", models.JSONField()),
                ("decisions", models.JSONField(default=list)),
                ("events", models.JSONField(default=list)),
                (
                    "checkpoint",
                    models.JSONField(blank=True, help_text="The state as a running Series' round began.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, help_text="Empty where a person decides.", max_length=20)),
                ("deck_name", models.CharField(blank=True, max_length=80)),
                ("deck_was_public", models.BooleanField(default=False)),
                ("wins", models.PositiveSmallIntegerField(default=0)),
                ("handed_over", models.BooleanField(default=False, help_text="Its GM let the bot finish.")),
                ("auto_pass", models.BooleanField(default=False)),
                (
                    "prompt",
                    models.JSONField(blank=True, help_text="What the seat must decide now. It is secret.", null=True),
                ),
                ("prompt_number", models.PositiveIntegerField(default=0)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "seen",
                    models.PositiveIntegerField(
                        default=0, help_text="The public events that had happened at its last decision."
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="decks.deck",
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="seats", to="accounts.gm"
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="matches.series"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="games", to="matches.series"
            ),
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "audience",
                    models.CharField(
                        choices=[("named", "Named"), ("link", "Link"), ("anyone", "Anyone")],
                        default="named",
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(default=matches.models.series.new_key, editable=False, max_length=16)),
                ("game", models.SlugField()),
                ("format", models.CharField(blank=True, max_length=20)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("played", "Played"),
                            ("simulated", "Simulated"),
                            ("logged", "Logged"),
                            ("exhibition", "Exhibition"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        blank=True,
                        choices=[("live", "Live"), ("correspondence", "Correspondence"), ("untimed", "Untimed")],
                        max_length=14,
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("abilities", models.BooleanField(default=True)),
                ("options", models.JSONField(blank=True, default=dict, help_text="Those of its game.")),
                (
                    "shared_only",
                    models.BooleanField(default=False, help_text="No card may play with a GM's own figures."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "challenger",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.ruleset",
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="matches.series",
                    ),
                ),
                (
                    "series",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="challenge",
                        to="matches.series",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddIndex(
            model_name="series",
            index=models.Index(fields=["played_on", "id"], name="matches_ser_played__f02651_idx"),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status__in", ["finished", "unconfirmed", "disputed"]),
                        ("winner__isnull", False),
                        ("winner__lte", 1),
                    ),
                    models.Q(models.Q(("status", "finished"), _negated=True), ("winner", None)),
                    _connector="OR",
                ),
                name="only_a_finished_series_has_a_winner",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("prompt__isnull", False)), fields=["gm"], name="seats_that_must_decide"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("series", "number"), name="one_gm_to_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(condition=models.Q(("number__lte", 1)), name="a_series_has_two_seats"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("series", "number"), name="a_game_is_recorded_once"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("home__lte", 1), ("winner__lte", 1)), name="a_game_names_real_seats"
            ),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(fields=["status", "audience"], name="matches_cha_status_59d2a9_idx"),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.CheckConstraint(
                condition=models.Q(("challenger", models.F("opponent")), _negated=True),
                name="a_challenge_takes_two_gms",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("opponent__isnull", False), models.Q(("audience", "named"), _negated=True), _connector="OR"
                ),
                name="a_named_challenge_has_an_opponent",
            ),
        ),
    ]
