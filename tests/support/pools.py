"""Quick match for tests: a pool of one's own, and callers from public addresses."""

from tests.support.app import unique
from tests.support.client import Game, ok


def at(host):
    """Options that make a call come from a public address, through a proxy on loopback."""
    return {"headers": {"X-Forwarded-For": f"203.0.113.{host}"}}


class Pool:
    """`who` is an `external_id`, sent with the app's key; or a number, for an address that has no key."""

    def __init__(self, app, **terms):
        self.app, self.terms = app, {"pool": unique()} | terms

    def ask(self, who, through=None, key=None, **wish):
        app, wish = through or self.app, self.terms | wish
        if isinstance(who, int):
            return app.post("/v1/quick-match", wish, key=key, **at(who))
        return app.post("/v1/quick-match", wish | {"external_id": who}, self.app.key, key=key)

    def search(self, who, **wish):
        return Game(self.app, ok(self.ask(who, **wish), 201))

    def table(self, game):
        return ok(game.get("", self.app.key))

    def people(self, game):
        return [seat.get("external_id") for seat in self.table(game)["seats"]]

    def dealt_with_bots(self, who, **wish):
        game = self.search(who, bots_after_seconds=0, **wish)
        self.app.attend(game)
        return game


def own_seat(game):
    """The seat that a search or a join gave."""
    return next(iter(game.tokens))


def leave(game):
    ok(game.post("/leave", seat=own_seat(game)), 204)


def play_until(app, game, is_reached):
    """The people whose tokens `game` has make their moves, and the bots theirs. Gives the table."""
    while not is_reached(table := game.table()):
        seat = table["seats"][table["turn"]]
        if table["turn"] in game.tokens and not seat.get("plays_from_hand"):
            game.step()
        else:
            app.attend(game)
    return table
