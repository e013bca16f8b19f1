import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import matches.models.leagues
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
                ("suggestions", models.BooleanField(default=True, help_text="The GMs may ask what a bot would do.")),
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
                    "ruleset_version",
                    models.PositiveIntegerField(default=0, help_text="The ruleset's, as the challenge was sent."),
                ),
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
                ("suggestions", models.BooleanField(default=True)),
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
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("game", models.SlugField()),
                ("format", models.CharField(blank=True, max_length=20)),
                ("abilities", models.BooleanField(default=True)),
                ("options", models.JSONField(blank=True, default=dict, help_text="Those of its game.")),
                ("public", models.BooleanField(default=False)),
                (
                    "invite",
                    models.CharField(
                        default=matches.models.leagues.new_invite, editable=False, max_length=40, unique=True
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "organiser",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.gm"),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="leagues",
                        to="cards.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="LoggedResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("note", models.TextField(blank=True)),
                ("game", models.SlugField(db_index=False)),
                (
                    "first_played_on",
                    models.DateField(db_index=True, help_text="As first logged, before any correction."),
                ),
                ("first_score", models.JSONField()),
                (
                    "proposal",
                    models.CharField(
                        blank=True, choices=[("correction", "Correction"), ("deletion", "Deletion")], max_length=10
                    ),
                ),
                ("proposed_card", models.JSONField(blank=True, null=True)),
                ("revision", models.BigIntegerField(help_text="An answer names the revision that it saw.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.league",
                    ),
                ),
                (
                    "logged_by",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.gm"),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "series",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="logged",
                        to="matches.series",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("action", models.CharField(max_length=30)),
                ("detail", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.gm"),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trail", to="matches.loggedresult"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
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
            name="ResultImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("filename", models.CharField(max_length=255)),
                ("content", models.BinaryField(default=b"")),
                ("options", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("previewed", "Previewed"),
                            ("saved", "Saved"),
                            ("refused", "Refused"),
                            ("undone", "Undone"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("report", models.JSONField(default=dict)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
                ),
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
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.league",
                    ),
                ),
                (
                    "results",
                    models.ManyToManyField(
                        help_text="Those that it added.", related_name="imports", to="matches.loggedresult"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("playoff_places", models.PositiveSmallIntegerField()),
                (
                    "stage",
                    models.CharField(
                        choices=[("regular", "Regular season"), ("playoffs", "Playoffs"), ("finished", "Finished")],
                        default="regular",
                        help_text="Derived.",
                        max_length=10,
                    ),
                ),
                ("started", models.DateTimeField(auto_now_add=True)),
                (
                    "champion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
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
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="matches.league"
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "lot",
                    models.PositiveSmallIntegerField(help_text="The last tie-break, drawn when the season starts."),
                ),
                ("seed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "gm",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.gm"),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="matches.season"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["lot"],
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
                    "bot_round",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The round that its GM left to the bot, as the count of events before it.",
                        null=True,
                    ),
                ),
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
        migrations.CreateModel(
            name="RatingStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=50)),
                ("played_on", models.DateField(help_text="The date of the last Series that it takes in.")),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("played", models.PositiveIntegerField()),
                ("won", models.PositiveIntegerField()),
                (
                    "gm",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_steps",
                        to="matches.series",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.PositiveSmallIntegerField()),
                ("game", models.CharField(max_length=50)),
                ("kind", models.CharField(max_length=10)),
                ("format", models.CharField(blank=True, max_length=20)),
                ("deck_name", models.CharField(blank=True, max_length=80)),
                ("played_on", models.DateField()),
                (
                    "between_members",
                    models.BooleanField(default=False, help_text="It rests on more than one GM's word."),
                ),
                ("rated", models.BooleanField()),
                ("won", models.BooleanField()),
                ("games_won", models.PositiveSmallIntegerField()),
                ("games_lost", models.PositiveSmallIntegerField()),
                ("points_for", models.IntegerField()),
                ("points_against", models.IntegerField()),
                (
                    "widest_win",
                    models.PositiveSmallIntegerField(default=0, help_text="Its GM's best margin in a Game."),
                ),
                ("sweep", models.BooleanField(help_text="Its loser took no Game.")),
                (
                    "comeback",
                    models.BooleanField(
                        help_text="Its winner lost every Game that they could afford to, and then won."
                    ),
                ),
                ("decider", models.BooleanField(help_text="It went to the last possible Game.")),
                (
                    "deck",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        help_text="Only if it counts for that deck.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcomes",
                        to="accounts.gm",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcomes",
                        to="matches.series",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="games", to="matches.series"
            ),
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("playoff", models.BooleanField(default=False)),
                ("round", models.PositiveSmallIntegerField()),
                ("slot", models.PositiveSmallIntegerField()),
                ("bye", models.BooleanField(default=False)),
                (
                    "walkover",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The side that it was awarded to.", null=True
                    ),
                ),
                (
                    "challenge",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fixture",
                        to="matches.challenge",
                    ),
                ),
                (
                    "gm_0",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "gm_1",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fixtures", to="matches.season"
                    ),
                ),
                (
                    "series",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fixture",
                        to="matches.series",
                    ),
                ),
            ],
            options={
                "ordering": ["playoff", "round", "slot"],
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("odds", "Odds"), ("improve", "Improve my deck"), ("balance", "Balance report")],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("deck_version", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "link_key",
                    models.CharField(
                        blank=True, help_text="By which its owner reached that deck or ruleset.", max_length=24
                    ),
                ),
                ("owned_only", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("running", "Running"), ("done", "Done"), ("stopped", "Stopped")],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("why_stopped", models.TextField(blank=True)),
                ("seed", models.PositiveBigIntegerField()),
                ("bots", models.JSONField()),
                ("most_series", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField(default=0)),
                (
                    "effort",
                    models.PositiveSmallIntegerField(help_text="What each Series takes from its owner's quota."),
                ),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("round", models.PositiveSmallIntegerField(default=0)),
                (
                    "design",
                    models.JSONField(
                        help_text="This round's experiment, with a copy of the decks and rules.", null=True
                    ),
                ),
                (
                    "lanes",
                    models.JSONField(default=list, help_text="The piece that each of the round's jobs plays next."),
                ),
                ("counts", models.JSONField(default=dict)),
                (
                    "findings",
                    models.JSONField(
                        blank=True, help_text="As the API gives them. Null until a piece is in.", null=True
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("finished", models.DateTimeField(blank=True, null=True)),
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
                    "owner",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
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
            ],
            options={
                "verbose_name_plural": "studies",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "facet",
                    models.CharField(
                        choices=[
                            ("series", "Series"),
                            ("streak", "Streak"),
                            ("sweeps", "Sweeps"),
                            ("comebacks", "Comebacks"),
                            ("deciders", "Deciders"),
                            ("rivalry", "Rivalry"),
                            ("deck", "Deck"),
                            ("card", "Card"),
                            ("deck_series", "Deck Series"),
                            ("deck_games", "Deck Games"),
                            ("deck_against", "Deck Against"),
                            ("deck_player", "Deck Player"),
                            ("card_games", "Card Games"),
                            ("card_position", "Card Position"),
                            ("card_stat", "Card Stat"),
                            ("card_against", "Card Against"),
                        ],
                        max_length=14,
                    ),
                ),
                ("subject", models.BigIntegerField(help_text="A GM, a deck or a card, as the facet implies.")),
                ("game", models.CharField(max_length=50)),
                ("kind", models.CharField(blank=True, max_length=10)),
                (
                    "other",
                    models.BigIntegerField(
                        default=0, help_text="A rivalry's second GM, or the card of a deck's player."
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, help_text="What the subject's record is split by.", max_length=100),
                ),
                ("played", models.IntegerField(default=0)),
                ("won", models.IntegerField(default=0)),
                ("lost", models.IntegerField(default=0)),
                ("points", models.IntegerField(default=0)),
                ("deciding_points", models.IntegerField(default=0)),
                (
                    "deck",
                    models.ForeignKey(
                        blank=True,
                        help_text="The subject, if it is one.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decks.deck",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="KnownName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("by", "key"), name="a_name_means_one_gm")],
            },
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.BigIntegerField(default=0, help_text="Counts the changes to logged results.")),
                (
                    "rate_from",
                    models.JSONField(default=dict, help_text="For each game, the [date, Series] to rate next."),
                ),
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
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_ledger")],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                    "gm",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="matches.league"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("league", "gm"), name="a_gm_joins_a_league_once")],
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "consent",
                    models.CharField(
                        choices=[
                            ("given", "Given"),
                            ("presumed", "Presumed"),
                            ("awaited", "Awaited"),
                            ("refused", "Refused"),
                        ],
                        max_length=10,
                    ),
                ),
                ("asked", models.BooleanField(default=False, help_text="The proposal waits for this GM.")),
                ("agreed", models.BooleanField(default=False, help_text="This GM has agreed to the proposal.")),
                (
                    "gm",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.gm"),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parties",
                        to="matches.loggedresult",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "parties",
                "ordering": ["seat"],
                "constraints": [
                    models.UniqueConstraint(fields=("result", "seat"), name="one_party_to_a_seat"),
                    models.UniqueConstraint(fields=("result", "gm"), name="a_result_takes_two_gms"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=50)),
                ("played_on", models.DateField(help_text="The date of the last Series that it takes in.")),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("played", models.PositiveIntegerField()),
                ("won", models.PositiveIntegerField()),
                (
                    "gm",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.gm"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["game", "-mu"], name="matches_rat_game_30a979_idx")],
                "constraints": [models.UniqueConstraint(fields=("gm", "game"), name="one_rating_a_game")],
            },
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("league", "number"), name="one_season_of_a_number"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("champion__isnull", False), ("stage", "finished")),
                    models.Q(models.Q(("stage", "finished"), _negated=True), ("champion", None)),
                    _connector="OR",
                ),
                name="only_a_finished_season_has_a_champion",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("season", "gm"), name="a_gm_enters_a_season_once"),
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
        migrations.AddIndex(
            model_name="ratingstep",
            index=models.Index(
                fields=["gm", "game", "played_on", "series", "played"], name="matches_rat_gm_id_b094da_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingstep",
            index=models.Index(fields=["game", "-mu", "gm", "sigma"], name="matches_rat_game_a60743_idx"),
        ),
        migrations.AddConstraint(
            model_name="ratingstep",
            constraint=models.UniqueConstraint(fields=("series", "gm"), name="a_series_is_rated_once"),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(
                fields=[
                    "gm",
                    "game",
                    "played_on",
                    "series",
                    "kind",
                    "won",
                    "between_members",
                    "opponent",
                    "games_won",
                    "games_lost",
                    "format",
                    "deck_name",
                    "sweep",
                    "comeback",
                    "decider",
                ],
                name="careers",
            ),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(
                fields=["gm", "opponent", "game", "played_on", "series"], name="matches_out_gm_id_89bcff_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(
                condition=models.Q(("rated", True), ("seat", 0)),
                fields=["game", "played_on", "series"],
                name="rating_order",
            ),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(fields=["deck", "played_on", "series"], name="matches_out_deck_id_8ccd10_idx"),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(
                condition=models.Q(("between_members", True)),
                fields=["game", "-widest_win", "series", "kind"],
                name="widest_wins",
            ),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.UniqueConstraint(fields=("series", "seat"), name="a_series_counts_once"),
        ),
        migrations.AddConstraint(
            model_name="loggedresult",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("proposal", ""), ("proposed_by", None)),
                    models.Q(models.Q(("proposal", ""), _negated=True), ("proposed_by__isnull", False)),
                    _connector="OR",
                ),
                name="a_proposal_has_a_proposer",
            ),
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
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                fields=("season", "playoff", "round", "slot"), name="one_fixture_to_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(("gm_0", models.F("gm_1")), _negated=True), name="a_fixture_takes_two_gms"
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("walkover", None), models.Q(("series", None), ("walkover__lte", 1)), _connector="OR"
                ),
                name="a_walkover_has_no_series",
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
        migrations.AddConstraint(
            model_name="study",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished", None), ("status", "running")),
                    models.Q(("finished__isnull", False), ("status__in", ["done", "stopped"])),
                    _connector="OR",
                ),
                name="a_study_runs_until_it_is_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["facet", "game", "kind", "-won", "subject"], name="matches_tal_facet_3d5803_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["facet", "game", "kind", "-played", "subject", "other"], name="matches_tal_facet_105ba7_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("facet", "subject", "game", "kind", "other", "name"), name="one_tally_of_a_thing"
            ),
        ),
    ]
