def test_on_postgresql_decks_and_the_catalogue_take_turns(new_site, postgres):
    site = new_site()
    site.env["DATABASE_URL"] = postgres.new_database()
    site.run("check_deck", "1")
    site.run("shell", "-v0", "-c", "from tests.decks import races; races.run()")
