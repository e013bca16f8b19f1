def test_on_postgresql_rivals_take_turns_and_never_deadlock(new_site, postgres):
    site = new_site()
    site.env["DATABASE_URL"] = postgres.new_database()
    site.run("check_deck", "1")
    # In this order, since the races of decks leave a starter deck illegal.
    for package in ("cardcourt", "decks"):
        site.run("shell", "-v0", "-c", f"from tests.{package} import races; races.run()")
