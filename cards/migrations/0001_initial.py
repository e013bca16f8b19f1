import django.core.serializers.json
import django.db.models.deletion
import django.db.models.functions.comparison
from django.db import migrations, models

import cards.models.rulesets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EventCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(unique=True)),
                ("pile", models.CharField(choices=[("team", "Team"), ("player", "Player")], max_length=10)),
                ("name", models.CharField(max_length=40)),
                ("text", models.TextField()),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="GMAbility",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                ("theme", models.CharField(max_length=20)),
                ("wording", models.TextField()),
                ("amount", models.PositiveIntegerField(help_text="Uses, or players, or for a figure its thousandths.")),
            ],
            options={
                "verbose_name": "GM ability",
                "verbose_name_plural": "GM abilities",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SearchName",
            fields=[
                ("key", models.TextField(help_text="A face's search key.", primary_key=True, serialize=False)),
                (
                    "starts",
                    models.TextField(help_text="The name from each of its words on, run together, each after a space."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchTeams",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("key", models.CharField(max_length=8, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="HexHoopsAction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("movement", "Movement"),
                            ("skill", "Skill"),
                            ("reaction", "Reaction"),
                            ("highlight", "Highlight"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "side",
                    models.CharField(
                        choices=[("offense", "Offense"), ("defense", "Defense"), ("either", "Either")], max_length=10
                    ),
                ),
                ("tier", models.PositiveSmallIntegerField()),
                ("fundamental", models.BooleanField()),
                ("numbers", models.JSONField(help_text="The other fields of `rules.hexhoops.cards.Card`.")),
            ],
            options={
                "verbose_name": "Hex Hoops Action card",
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tier__range", (1, 3))), name="an_action_has_one_of_three_tiers"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HexHoopsScheme",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                ("side", models.CharField(choices=[("offense", "Offense"), ("defense", "Defense")], max_length=10)),
                ("pace", models.PositiveSmallIntegerField()),
                ("spots", models.JSONField(help_text="Five of [q, r, facing], at the hoop that seat 0 attacks.")),
                ("text", models.TextField()),
                ("handler", models.PositiveSmallIntegerField()),
            ],
            options={
                "verbose_name": "Hex Hoops Scheme",
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("pace__range", (1, 4))), name="pace_is_from_one_to_four")
                ],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("shared", models.BooleanField(default=False)),
                ("filename", models.CharField(max_length=255)),
                ("content", models.BinaryField(default=bytes, help_text="Held only until the import has ended.")),
                ("options", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("preview", "Preview"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                            ("undone", "Undone"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "previewed",
                    models.BooleanField(default=False, help_text="If it cannot be saved, it returns to its preview."),
                ),
                ("confirmed", models.BooleanField(default=True)),
                ("plan", models.BinaryField(default=bytes, help_text="Held between staging and publishing.")),
                ("report", models.JSONField(default=dict)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("published", models.DateTimeField(blank=True, null=True)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="imports",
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
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="HeldLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ppg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="PPG")),
                ("apg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="APG")),
                ("rpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="RPG")),
                ("spg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="SPG")),
                ("bpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="BPG")),
                (
                    "ft_pct",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True, verbose_name="FT%"),
                ),
                ("year", models.PositiveSmallIntegerField(help_text="2003 is the 2003-04 season.")),
                ("league", models.CharField(default="NBA", max_length=10)),
                (
                    "teams",
                    models.CharField(blank=True, help_text="Team keys, with spaces between them.", max_length=80),
                ),
                ("points", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("assists", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("rebounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("steals", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("blocks", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("name", models.CharField(max_length=100)),
                ("born", models.PositiveSmallIntegerField(null=True)),
                ("scheme", models.CharField(blank=True, max_length=10)),
                ("external_id", models.CharField(blank=True, max_length=40)),
                (
                    "candidates",
                    models.JSONField(default=list, help_text="The ids of the players whom it may belong to."),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "year", "id"],
            },
        ),
        migrations.CreateModel(
            name="CardSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="Starting with the print year: 2003-04 Bowman.", max_length=120)),
                ("key", models.CharField(db_index=True, editable=False, max_length=240)),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        help_text="2003 is the 2003-04 season.", verbose_name="print year"
                    ),
                ),
                ("league", models.CharField(default="NBA", max_length=10)),
                (
                    "complete",
                    models.BooleanField(
                        default=False, help_text="Every card of the set is here, so backfill is known."
                    ),
                ),
                (
                    "season_set",
                    models.BooleanField(default=False, help_text="No real product: its backs show the print year."),
                ),
                (
                    "published",
                    models.BooleanField(default=False, help_text="A GM's set is private until it is published."),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "verbose_name": "set",
                "ordering": ["-year", "key"],
            },
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ppg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="PPG")),
                ("apg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="APG")),
                ("rpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="RPG")),
                ("spg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="SPG")),
                ("bpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="BPG")),
                (
                    "ft_pct",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True, verbose_name="FT%"),
                ),
                (
                    "back_year",
                    models.PositiveSmallIntegerField(blank=True, help_text="2002 is the 2002-03 season.", null=True),
                ),
                ("career_points", models.PositiveIntegerField(blank=True, null=True)),
                ("career_assists", models.PositiveIntegerField(blank=True, null=True)),
                ("career_rebounds", models.PositiveIntegerField(blank=True, null=True)),
                ("career_steals", models.PositiveIntegerField(blank=True, null=True)),
                ("career_blocks", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "tier_ppg",
                    models.DecimalField(
                        blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="print-year PPG"
                    ),
                ),
                ("number", models.CharField(blank=True, max_length=20)),
                ("name", models.CharField(max_length=100, verbose_name="printed name")),
                ("rookie", models.BooleanField(default=False, verbose_name="marked as a rookie card")),
                (
                    "copy_of",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.card",
                    ),
                ),
                (
                    "set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="cards.cardset"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AlsoBrought",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("batch", models.BigIntegerField()),
                ("table", models.CharField(max_length=20)),
                ("row", models.BigIntegerField(db_index=True)),
                ("fields", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OwnedCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="owners", to="cards.card"
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="owned_cards", to="accounts.gm"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PickupSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("key", models.TextField(editable=False)),
                ("house", models.BooleanField(default=False, editable=False, help_text="Card Court's own invention.")),
                (
                    "published",
                    models.BooleanField(default=False, help_text="A GM's set is private until it is published."),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
            ],
            options={
                "verbose_name": "PICKUP set",
                "ordering": ["-house", "key", "id"],
            },
        ),
        migrations.CreateModel(
            name="PickupCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("value", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="Player Value")),
                ("offense", models.PositiveSmallIntegerField()),
                ("defense", models.PositiveSmallIntegerField()),
                ("zones", models.CharField(help_text="Such as 5-8, 11.", max_length=40, verbose_name="Shot Zones")),
                (
                    "abilities",
                    models.JSONField(blank=True, default=list, help_text='Their keys, such as ["dimer", "high_iq"].'),
                ),
                (
                    "set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="cards.pickupset"
                    ),
                ),
            ],
            options={
                "verbose_name": "PICKUP card",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "born",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="To within a year, from a sheet's ages.", null=True
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="NameChoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=400)),
                ("year", models.PositiveSmallIntegerField()),
                ("teams", models.CharField(blank=True, max_length=80)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty: nobody.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cards.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExternalId",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("scheme", models.CharField(help_text="bbref, nba or other.", max_length=10)),
                ("value", models.CharField(max_length=40)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="external_ids", to="cards.player"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="card",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cards",
                to="cards.player",
            ),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="cards.player"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
        ),
        migrations.CreateModel(
            name="Replaced",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("batch", models.BigIntegerField()),
                ("table", models.CharField(max_length=20)),
                ("row", models.BigIntegerField()),
                (
                    "earlier",
                    models.BigIntegerField(
                        db_index=True, help_text="The import that it came from until then.", null=True
                    ),
                ),
                ("fields", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.SlugField(default="legends")),
                ("name", models.CharField(max_length=60)),
                ("standard", models.BooleanField(default=False, editable=False)),
                (
                    "key",
                    models.CharField(
                        default=cards.models.rulesets.new_link_key, editable=False, max_length=24, unique=True
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=0, editable=False, help_text="Goes up with each save."),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="Its owner deleted it, but something is played under it."
                    ),
                ),
                ("abilities", models.ManyToManyField(blank=True, related_name="rulesets", to="cards.gmability")),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RulesetEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("copies", models.PositiveSmallIntegerField()),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cards.eventcard"
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="cards.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name": "event count",
                "ordering": ["card_id"],
            },
        ),
        migrations.CreateModel(
            name="SeasonLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ppg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="PPG")),
                ("apg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="APG")),
                ("rpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="RPG")),
                ("spg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="SPG")),
                ("bpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="BPG")),
                (
                    "ft_pct",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True, verbose_name="FT%"),
                ),
                ("year", models.PositiveSmallIntegerField(help_text="2003 is the 2003-04 season.")),
                ("league", models.CharField(default="NBA", max_length=10)),
                (
                    "teams",
                    models.CharField(blank=True, help_text="Team keys, with spaces between them.", max_length=80),
                ),
                ("points", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("assists", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("rebounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("steals", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("blocks", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="cards.player"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "ordering": ["year", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StagedLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ppg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="PPG")),
                ("apg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="APG")),
                ("rpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="RPG")),
                ("spg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="SPG")),
                ("bpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="BPG")),
                (
                    "ft_pct",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True, verbose_name="FT%"),
                ),
                ("year", models.PositiveSmallIntegerField(help_text="2003 is the 2003-04 season.")),
                ("league", models.CharField(default="NBA", max_length=10)),
                (
                    "teams",
                    models.CharField(blank=True, help_text="Team keys, with spaces between them.", max_length=80),
                ),
                ("points", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("assists", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("rebounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("steals", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("blocks", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("batch", models.BigIntegerField(help_text="Tells apart two workers' tries at one import.")),
                ("line", models.BigIntegerField(help_text="The line that it replaces.", null=True)),
                ("player", models.BigIntegerField(help_text="-1 is the first player whom the import adds.")),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TeamName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                (
                    "abbreviations",
                    models.CharField(help_text="With spaces between them, the usual one first.", max_length=40),
                ),
                ("first_year", models.PositiveSmallIntegerField()),
                ("last_year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("colour", models.CharField(default="#3d4451", max_length=7)),
                ("trim", models.CharField(default="#c9ced6", max_length=7)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="cards.team"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "first_year"],
            },
        ),
        migrations.AddField(
            model_name="card",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cards",
                to="cards.teamname",
            ),
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=10)),
                ("floor", models.DecimalField(decimal_places=1, max_digits=4, verbose_name="lowest PPG")),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty for no limit.", null=True, verbose_name="base limit"
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tiers", to="cards.ruleset"
                    ),
                ),
            ],
            options={
                "ordering": ["-floor"],
            },
        ),
        migrations.CreateModel(
            name="WholeCareer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("league", models.CharField(default="NBA", max_length=10)),
                ("last_year", models.PositiveSmallIntegerField()),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="whole_careers", to="cards.player"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WholeSeason",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("year", models.PositiveSmallIntegerField()),
                ("league", models.CharField(default="NBA", max_length=10)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="cards.import",
                    ),
                ),
            ],
            options={
                "ordering": ["year"],
            },
        ),
        migrations.CreateModel(
            name="WinCondition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField()),
                ("name", models.CharField(max_length=40)),
                (
                    "pg",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("assists", "Assists"),
                            ("rebounds", "Rebounds"),
                            ("steals", "Steals"),
                            ("blocks", "Blocks"),
                        ],
                        max_length=10,
                        verbose_name="PG",
                    ),
                ),
                (
                    "sg",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("assists", "Assists"),
                            ("rebounds", "Rebounds"),
                            ("steals", "Steals"),
                            ("blocks", "Blocks"),
                        ],
                        max_length=10,
                        verbose_name="SG",
                    ),
                ),
                (
                    "sf",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("assists", "Assists"),
                            ("rebounds", "Rebounds"),
                            ("steals", "Steals"),
                            ("blocks", "Blocks"),
                        ],
                        max_length=10,
                        verbose_name="SF",
                    ),
                ),
                (
                    "pf",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("assists", "Assists"),
                            ("rebounds", "Rebounds"),
                            ("steals", "Steals"),
                            ("blocks", "Blocks"),
                        ],
                        max_length=10,
                        verbose_name="PF",
                    ),
                ),
                (
                    "c",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("assists", "Assists"),
                            ("rebounds", "Rebounds"),
                            ("steals", "Steals"),
                            ("blocks", "Blocks"),
                        ],
                        max_length=10,
                        verbose_name="C",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if shared.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.gm",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RulesetWinCondition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("copies", models.PositiveSmallIntegerField()),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="win_conditions", to="cards.ruleset"
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cards.wincondition"
                    ),
                ),
            ],
            options={
                "verbose_name": "Win Condition count",
                "ordering": ["card_id"],
            },
        ),
        migrations.CreateModel(
            name="CardFace",
            fields=[
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ppg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="PPG")),
                ("apg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="APG")),
                ("rpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="RPG")),
                ("spg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="SPG")),
                ("bpg", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="BPG")),
                (
                    "ft_pct",
                    models.DecimalField(blank=True, decimal_places=3, max_digits=4, null=True, verbose_name="FT%"),
                ),
                (
                    "back_year",
                    models.PositiveSmallIntegerField(blank=True, help_text="2002 is the 2002-03 season.", null=True),
                ),
                ("career_points", models.PositiveIntegerField(blank=True, null=True)),
                ("career_assists", models.PositiveIntegerField(blank=True, null=True)),
                ("career_rebounds", models.PositiveIntegerField(blank=True, null=True)),
                ("career_steals", models.PositiveIntegerField(blank=True, null=True)),
                ("career_blocks", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "tier_ppg",
                    models.DecimalField(
                        blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="print-year PPG"
                    ),
                ),
                (
                    "card",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="face",
                        serialize=False,
                        to="cards.card",
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("own_figures", models.BooleanField(default=False)),
                ("unplayable", models.TextField(blank=True, help_text="Why, if it is.")),
                ("tier_bar", models.TextField(blank=True, help_text="Why Tier Mode does not take it, if it does not.")),
                (
                    "provisional",
                    models.BooleanField(default=False, help_text="The back's PPG stands in for the print year's."),
                ),
                ("rookie", models.BooleanField(default=False)),
                (
                    "teams",
                    models.CharField(
                        blank=True, help_text="Team keys for Team Mode, each between spaces.", max_length=80
                    ),
                ),
                ("search_key", models.TextField(default="")),
                ("order", models.CharField(default="", max_length=80)),
                (
                    "set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="cards.cardset"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="cards.teamname"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="cardset",
            index=models.Index(fields=["-year", "key"], name="cards_cards_year_b22d51_idx"),
        ),
        migrations.AddConstraint(
            model_name="cardset",
            constraint=models.UniqueConstraint(
                models.F("key"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="one_set_of_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="ownedcard",
            constraint=models.UniqueConstraint(fields=("gm", "card"), name="a_card_is_owned_once"),
        ),
        migrations.AddConstraint(
            model_name="pickupset",
            constraint=models.UniqueConstraint(
                models.F("key"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="one_pickup_set_of_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="pickupset",
            constraint=models.UniqueConstraint(
                condition=models.Q(("house", True)), fields=("house",), name="one_pickup_house_set"
            ),
        ),
        migrations.AddConstraint(
            model_name="pickupcard",
            constraint=models.CheckConstraint(
                condition=models.Q(("defense__range", (1, 10)), ("offense__range", (1, 10))),
                name="pickup_ratings_run_from_1_to_10",
                violation_error_message="Offense and Defense run from 1 to 10.",
            ),
        ),
        migrations.AddConstraint(
            model_name="namechoice",
            constraint=models.UniqueConstraint(
                models.F("key"),
                models.F("year"),
                models.F("teams"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="a_name_is_chosen_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="externalid",
            constraint=models.UniqueConstraint(
                models.F("scheme"),
                models.F("value"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="an_id_names_one_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("name"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="an_alias_is_given_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(
                condition=models.Q(("standard", True)), fields=("game",), name="one_standard_ruleset"
            ),
        ),
        migrations.AddConstraint(
            model_name="rulesetevent",
            constraint=models.UniqueConstraint(fields=("ruleset", "card"), name="one_count_an_event"),
        ),
        migrations.AddIndex(
            model_name="seasonline",
            index=models.Index(fields=["year"], name="cards_seaso_year_f6ede6_idx"),
        ),
        migrations.AddConstraint(
            model_name="seasonline",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("apg__gte", 0),
                    ("bpg__gte", 0),
                    ("ft_pct__range", (0, 1)),
                    ("ppg__gte", 0),
                    ("rpg__gte", 0),
                    ("spg__gte", 0),
                ),
                name="seasonline_figures_are_possible",
                violation_error_message="An average cannot be negative, and FT%% runs from 0 to 1.",
            ),
        ),
        migrations.AddConstraint(
            model_name="seasonline",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("year"),
                models.F("league"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="one_line_a_season",
            ),
        ),
        migrations.AddConstraint(
            model_name="teamname",
            constraint=models.UniqueConstraint(fields=("team", "first_year"), name="one_team_name_at_a_time"),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("apg__gte", 0),
                    ("bpg__gte", 0),
                    ("ft_pct__range", (0, 1)),
                    ("ppg__gte", 0),
                    ("rpg__gte", 0),
                    ("spg__gte", 0),
                ),
                name="card_figures_are_possible",
                violation_error_message="An average cannot be negative, and FT%% runs from 0 to 1.",
            ),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.CheckConstraint(
                condition=models.Q(("tier_ppg__gte", 0)), name="card_tier_ppg_is_possible"
            ),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number", ""), _negated=True), fields=("set", "number"), name="one_card_of_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="tier",
            constraint=models.UniqueConstraint(fields=("ruleset", "name"), name="one_tier_of_a_name"),
        ),
        migrations.AddConstraint(
            model_name="tier",
            constraint=models.CheckConstraint(condition=models.Q(("floor__gte", 0)), name="tier_floor_is_possible"),
        ),
        migrations.AddConstraint(
            model_name="wholecareer",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("league"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="a_career_is_whole_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="wholeseason",
            constraint=models.UniqueConstraint(
                models.F("year"),
                models.F("league"),
                django.db.models.functions.comparison.Coalesce("owner", 0, output_field=models.BigIntegerField()),
                name="a_season_is_whole_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="rulesetwincondition",
            constraint=models.UniqueConstraint(fields=("ruleset", "card"), name="one_count_a_win_condition"),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "rpg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                    "rookie",
                    "unplayable",
                ],
                name="faces_by_year",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "teams",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "rpg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                ],
                name="faces_by_teams",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "tier_ppg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "rpg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "teams",
                    "tier_bar",
                    "unplayable",
                ],
                name="faces_by_tier_ppg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "ppg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "apg",
                    "rpg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                ],
                name="faces_by_ppg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "apg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "rpg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                ],
                name="faces_by_apg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "rpg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "spg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                ],
                name="faces_by_rpg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "spg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "rpg",
                    "bpg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                ],
                name="faces_by_spg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=[
                    "bpg",
                    "-year",
                    "set",
                    "order",
                    "card",
                    "ppg",
                    "apg",
                    "rpg",
                    "spg",
                    "ft_pct",
                    "tier_ppg",
                    "teams",
                ],
                name="faces_by_bpg",
            ),
        ),
        migrations.AddIndex(
            model_name="cardface",
            index=models.Index(
                fields=["search_key", "-year", "set", "order", "card"], name="cards_cardf_search__1a1523_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="cardface",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("apg__gte", 0),
                    ("bpg__gte", 0),
                    ("ft_pct__range", (0, 1)),
                    ("ppg__gte", 0),
                    ("rpg__gte", 0),
                    ("spg__gte", 0),
                ),
                name="cardface_figures_are_possible",
                violation_error_message="An average cannot be negative, and FT%% runs from 0 to 1.",
            ),
        ),
        migrations.AddConstraint(
            model_name="cardface",
            constraint=models.CheckConstraint(
                condition=models.Q(("tier_ppg__gte", 0)), name="cardface_tier_ppg_is_possible"
            ),
        ),
    ]
