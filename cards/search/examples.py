"""The query language by example, for its page on the site."""

EXAMPLES = (
    ("jokic", "The start of any word of a name. Case, accents and punctuation do not count."),
    ("micheal jordn", "If nothing matches, a slip in each word is forgiven."),
    ("ppg>=20 apg>5", "Figures on the back: ppg, apg, rpg, spg, bpg, ft and games, with < <= = != >= or >."),
    ("apg>rpg ft>=85", "One figure against another. FT% may be 85 or .85."),
    ("career_points>10000", "Career totals, likewise career_assists, _rebounds, _steals and _blocks."),
    ("tier:B", "A tier. In the builder, under the deck's own rules. The scoring behind it is tier_ppg."),
    ("team:LAL", "A franchise through all its years. Or a name, such as team:bullets, for the years that it was used."),
    ('set:"2003-04 Starter"', "A set's name, or some words of it."),
    ("year>=2000", "The print year, as 2003-04 or 2003."),
    ("#23", "A card's number. The same as number:23."),
    (
        "is:rookie",
        "Also is:owned, is:playable, is:eligible (for Tier Mode), is:provisional and is:custom (own figures).",
    ),
    ("-is:rookie", "A minus, or “not”, leaves out what follows it."),
    ("(team:BOS or team:LAL) rpg>9", "“or” takes either side, and brackets group."),
    ("sort:bpg", "By a figure, name, set, number, year or tier. Add -asc or -desc to turn it round."),
)
