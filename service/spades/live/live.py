"""What all of a process's subscriptions share."""

from spades.live.caps import Caps
from spades.live.feeds import Feeds
from spades.live.presence import Presences
from spades.store.channels import Channels


class Live:
    def __init__(self, feeds: Feeds, channels: Channels, caps: Caps) -> None:
        self.feeds, self.presences, self.caps = feeds, Presences(channels), caps
        self.is_draining = False

    def drain(self) -> None:
        """Ends every wait and stream, so that their clients carry on elsewhere."""
        self.is_draining = True
        for feed in list(self.feeds.by_game.values()):
            feed.notify()
