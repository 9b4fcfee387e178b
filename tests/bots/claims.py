"""What each of `normal`'s sentences claims, worked out from the cards alone."""

from spades.bots.endings import LOST, MANY_STEPS, Ending, prospect
from spades.rules.frozen import put


class Facts:
    """Of a move, in a position."""

    def __init__(self, now, advice):
        self.now, self.deck, self.said, self.move = now, now.deck, advice.facts, advice.move
        self.bid, self.card = getattr(self.move, "bid", None), getattr(self.move, "card", None)
        self.after = [
            seat % now.variant.size
            for seat in range(now.seat + 1, now.seat + now.variant.size - len(now.trick))
        ]
        self.winner = now.history[-1].winner if now.trick else None
        self.best = next((each.card for each in now.trick if each.seat == self.winner), None)
        self.suit = self.deck.suit.get(self.card)
        self.follows = not now.trick or self.suit == self.deck.suit[now.trick[0].card]
        self.wins = bool(self.card) and self.beats_the_table(self.card)
        self.nil_rivals = [seat for seat in now.opponents if now.on_nil(seat)]
        self.partner_is_nil = now.on_nil(now.partner)
        self.partner_wins = bool(now.trick) and self.winner == now.partner

    def beats_the_table(self, card):
        return not self.best or self.deck.beats(card, self.best)

    def own(self, suit):
        return [card for card in self.now.held if self.deck.suit[card] == suit]

    def can_be_beaten(self, card, seats=None, in_its_suit=False):
        cards = [
            each for seat in (self.after if seats is None else seats) for each in self.now.may_hold(seat)
        ]
        return any(
            self.deck.beats(each, card)
            for each in cards
            if not in_its_suit or self.deck.suit[each] == self.deck.suit[card]
        )

    def should_win(self, card):
        trying = [seat for seat in self.after if seat in self.now.opponents and seat not in self.nil_rivals]
        is_ruff = self.now.trick and self.deck.suit[card] != self.deck.suit[self.now.trick[0].card]
        return self.beats_the_table(card) and (
            is_ruff or not self.can_be_beaten(card, trying, in_its_suit=True)
        )

    @property
    def is_lowest(self):
        return self.card == self.own(self.suit)[-1]

    @property
    def is_highest(self):
        return self.card == self.own(self.suit)[0]

    @property
    def is_least_useful(self):
        """Against a nil, the lowest cards are of use."""
        is_spare = self.is_lowest or (self.nil_rivals and not self.wins)
        return is_spare and (self.suit != "S" or set(self.now.legal_cards) <= self.deck.spades)

    @property
    def has_a_top_side_card(self):
        return any(
            card not in self.deck.spades and not self.now.higher_unseen(card) for card in self.now.held
        )

    @property
    def tries_to_lose(self):
        can_duck = not all(map(self.beats_the_table, self.now.legal_cards))
        return not self.wins if can_duck else self.can_be_beaten(self.card)

    @property
    def are_equal(self):
        first, *_, last = (self.deck.place[card] for card in self.now.legal_cards)
        between = set(self.deck.cards[first:last])
        return len(set(map(self.deck.suit.get, self.now.legal_cards))) == 1 and not between & {
            *self.now.unseen,
            self.best,
        }

    @property
    def is_best_for_the_game(self):
        totals = {card: sum(each) for card, each in Ending(self.now, MANY_STEPS).results().items()}
        return totals[self.card] == max(totals.values()) > min(totals.values())

    def loses_with(self, bid):
        bids = put(self.now.bids, self.now.seat, bid)
        spare = self.now.variant.hand_size - sum(bids)
        ways = (
            put(bids, seat, bids[seat] + extra) for seat in self.now.opponents for extra in (0, max(spare, 0))
        )
        return any(prospect(self.now, bids, tricks) == LOST for tricks in ways)

    def is_nearest(self, bids):
        return self.bid != self.said["tricks"] and abs(self.bid - self.said["tricks"]) == min(
            abs(bid - self.said["tricks"]) for bid in bids
        )

    @property
    def is_a_nil(self):
        return self.bid == 0 and self.now.rules.nil_points > 0

    @property
    def is_behind(self):
        return self.said["behind"] == max(self.now.scores) - self.now.scores[self.now.team] > 0

    @property
    def passes_the_lowest(self):
        return all(
            set(self.own(self.deck.suit[card])[self.own(self.deck.suit[card]).index(card) :])
            <= set(self.move.cards)
            for card in self.move.cards
        )


CLAIMS = {
    "blind_nil_to_catch_up": lambda it: it.bid == 0 and it.is_behind,
    "blind_nil_pays": lambda it: (
        it.bid == 0 and (it.said["percent"] > 50 or it.now.rules.bidding == "suicide")
    ),
    "look_first": lambda it: it.bid is None,
    "look_first_to_cover": lambda it: it.bid is None and it.partner_is_nil,
    "look_first_alone": lambda it: it.bid is None and it.now.partner is None,
    "blind_bid_pays": lambda it: it.bid == it.said["bid"],
    "blind_bid_to_catch_up": lambda it: it.bid > 0 and it.is_behind,
    "look_before_bidding": lambda it: it.bid is None and it.said["bid"] in it.now.legal_bids,
    "only_bid": lambda it: it.now.legal_bids == (it.bid,),
    "safe_nil": lambda it: (
        it.is_a_nil and len(it.own("S")) <= 3 and not set(it.deck.suits["S"][:2]) & set(it.now.held)
    ),
    "nil_with_cover": lambda it: it.is_a_nil and it.now.partners_bid >= 5,
    "nil_after_the_pass": lambda it: it.is_a_nil and it.now.rules.nil_pass,
    "nil_is_safer": lambda it: it.is_a_nil,
    "count_winners": lambda it: it.bid == it.said["tricks"],
    "count_the_pass": lambda it: it.bid == it.said["tricks"] and it.now.partners_bid == 0,
    "nearest_bid": lambda it: it.is_nearest(set(it.now.legal_bids) - {0}) and 0 in it.now.legal_bids,
    "nearest_number": lambda it: it.is_nearest(set(it.now.legal_bids) - {0} | {it.bid}),
    "zero_is_safer": lambda it: it.bid == 0 and not it.is_a_nil,
    "one_set_from_losing": lambda it: (
        it.bid == it.said["tricks"] and it.now.sets[it.now.team] + 1 >= it.now.rules.sets_to_lose > 0
    ),
    "bid_for_the_game": lambda it: (
        it.bid == it.said["bid"] and (it.bid - 1 not in it.now.legal_bids or it.loses_with(it.bid - 1))
    ),
    "nil_for_the_game": lambda it: it.is_a_nil and it.loses_with(1),
    "pass_dangers": lambda it: it.now.on_nil(it.now.seat),
    "pass_low": lambda it: it.partner_is_nil and it.passes_the_lowest,
    "pass_least_useful": lambda it: it.passes_the_lowest,
    "only_card": lambda it: it.now.legal_cards == (it.card,),
    "equal_cards": lambda it: it.are_equal,
    "play_for_the_game": lambda it: it.is_best_for_the_game,
    "cash_winner": lambda it: not it.now.trick and it.should_win(it.card),
    "lead_for_ruff": lambda it: (
        (it.now.partner, it.suit) in it.now.voids
        and (it.now.partner, "S") not in it.now.voids
        and not it.partner_is_nil
    ),
    "lead_low": lambda it: not it.now.trick and it.is_lowest and not it.has_a_top_side_card,
    "lead_past_a_ruff": lambda it: not it.now.trick and it.is_lowest and it.has_a_top_side_card,
    "lead_high": lambda it: (
        not it.now.trick
        and len(it.now.held) <= 6
        and len(it.own("S")) <= 1
        and it.suit != "S"
        and it.is_highest
    ),
    "draw_spades": lambda it: (
        it.suit == "S" and it.is_lowest and 3 * len(it.own("S")) > len(it.deck.spades & set(it.now.unseen))
    ),
    "lead_low_spade": lambda it: (
        it.is_lowest
        and set(it.now.held) <= it.deck.spades
        and sum(not it.now.higher_unseen(card) for card in it.now.held)
        < len(it.deck.spades & set(it.now.unseen))
    ),
    "partner_has_it": lambda it: it.partner_wins and not it.wins and it.is_least_useful,
    "must_overtake": lambda it: (
        it.partner_wins and all(map(it.beats_the_table, it.now.legal_cards)) and it.is_lowest
    ),
    "win_cheaply": lambda it: (
        it.follows and it.card == [card for card in it.own(it.suit) if it.should_win(card)][-1]
    ),
    "ruff": lambda it: not it.follows and it.card == [*filter(it.beats_the_table, it.own("S"))][-1],
    "ruff_high": lambda it: not it.follows and it.suit == "S" and it.wins and it.nil_rivals,
    "ruff_and_keep_lowest": lambda it: (
        not it.follows and it.wins and len(it.own("S")) > 3 and not it.is_lowest
    ),
    "shed_high_card": lambda it: it.nil_rivals and it.is_highest and not it.is_lowest,
    "tricks_to_spare": lambda it: (
        it.own("S")
        and it.suit != "S"
        and not it.follows
        and sum(map(it.now.needed_by, (0, 1))) < len(it.now.held)
    ),
    "partner_may_win": lambda it: it.now.partner in it.after and it.can_be_beaten(it.best, [it.now.partner]),
    "need_every_trick": lambda it: it.wins and it.now.needed_by(it.now.team) == len(it.now.held),
    "win_to_set": lambda it: it.wins and len(it.now.held) in map(it.now.needed_by, it.now.rivals),
    "cannot_win": lambda it: not any(map(it.beats_the_table, it.now.legal_cards)) and it.is_least_useful,
    "second_hand_low": lambda it: it.now.partner in it.after and it.is_least_useful,
    "wait_for_a_surer_trick": lambda it: len(it.after) == 2 and it.is_least_useful,
    "third_hand_high": lambda it: len(it.after) == 1 and it.wins and it.is_highest,
    "avoid_bags": lambda it: it.now.bids and not it.now.needed_by(it.now.team) and it.tries_to_lose,
    "tricks_do_not_count": lambda it: (
        it.now.bids[it.now.seat] == 0 and it.now.rules.failed_nil_tricks != "count" and it.tries_to_lose
    ),
    "spades_suffice": lambda it: 0 < it.now.needed_by(it.now.team) <= len(it.own("S")) and it.tries_to_lose,
    "win_high": lambda it: (
        it.is_highest
        and all(it.beats_the_table(card) and not it.can_be_beaten(card) for card in it.now.legal_cards)
    ),
    "duck_for_nil": lambda it: it.now.on_nil(it.now.seat) and not it.wins,
    "lowest_for_nil": lambda it: (
        it.now.on_nil(it.now.seat)
        and it.can_be_beaten(it.card)
        and it.now.higher_unseen(it.card) == max(map(it.now.higher_unseen, it.now.legal_cards))
    ),
    "lead_short_for_nil": lambda it: it.now.on_nil(it.now.seat) and it.can_be_beaten(it.card),
    "lead_to_cover": lambda it: (
        it.partner_is_nil
        and not it.now.trick
        and not it.can_be_beaten(it.card, [it.now.partner], in_its_suit=True)
    ),
    "lead_high_to_cover": lambda it: (
        it.partner_is_nil and not it.now.trick and it.can_be_beaten(it.card, [it.now.partner])
    ),
    "overtake_nil": lambda it: it.partner_is_nil and it.partner_wins and it.wins,
    "play_high_to_cover": lambda it: it.partner_is_nil and it.now.partner in it.after and it.wins,
    "keep_cover": lambda it: (
        it.partner_is_nil and it.is_least_useful and not (it.partner_wins and not it.after)
    ),
    "leave_it_to_the_nil": lambda it: it.winner in it.nil_rivals and not it.wins,
    "lead_low_at_nil": lambda it: (
        not it.now.trick and it.can_be_beaten(it.card, it.nil_rivals, in_its_suit=True)
    ),
    "wait_for_the_nil": lambda it: not it.now.trick and it.nil_rivals and it.now.higher_unseen(it.card),
    "stay_under_nil": lambda it: set(it.after) & set(it.nil_rivals) and (not it.wins or it.is_lowest),
}
