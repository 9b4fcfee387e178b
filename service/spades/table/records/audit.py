"""Checking a record by playing it again. The first thing that is wrong raises a Discrepancy."""

from typing import Any

import msgspec

from spades.rules import bidding, blind
from spades.rules.cards import Deal
from spades.rules.ending import ABORTED, Outcome, conceded
from spades.rules.game import adjust, at_the_deal, call_time, resign, start
from spades.rules.hand import PlayedCard
from spades.rules.moves import body_of
from spades.rules.options import Rules
from spades.rules.presets import faults_in
from spades.rules.replay import HandMoves, IllegalMove, replay
from spades.rules.sheet import FinishedHand
from spades.rules.shuffle import commitment, drawn_seat, shuffled_deal
from spades.rules.start_position import StartPosition, faults_in_start
from spades.rules.tricks import tricks_in
from spades.rules.variant import deck_of, variant_of
from spades.table.records.record import FinishedHandModel, Record, UnfinishedHandModel, hand_view


class Discrepancy(Exception):
    pass


class _RulesBefore13(Rules):
    """Releases before 1.3 applied `failed_nil_tricks` and `double_nil` to a 0 with nothing at stake."""

    def scores_as_nil(self, stake: int) -> bool:
        return True


def audit(record: Record) -> list[int]:
    """Gives the numbers of the hands that are right only as releases before 1.3 scored them."""
    if (record.seed is None) != (record.result is None):
        raise Discrepancy("a record has a seed exactly when it has a result, and this has only one of them")
    if record.seed is not None and commitment(record.seed) != record.seed_hash:
        raise Discrepancy("the seed's SHA-256 is not the seed_hash that the table showed")
    if (record.undos or 0) < 0:
        raise Discrepancy("undos is less than 0")
    if record.start and (record.start.bids or record.start.plays) and not record.preset_hands:
        raise Discrepancy("a start with bids or plays needs a preset deal, and this record has none")
    replayed = _Replay(record, _rules_of(record))
    replayed.run()
    return replayed.scored_the_old_way


def _rules_of(record: Record) -> Rules:
    try:
        rules = msgspec.convert(record.rules, Rules)
    except msgspec.ValidationError as error:
        raise Discrepancy(f"rules: {error}") from None
    for fault in (*faults_in(rules), *faults_in_start(rules, record.start or StartPosition())):
        raise Discrepancy(f"{fault.field} has a value that no game can have with these rules")
    return rules


class _Replay:
    def __init__(self, record: Record, rules: Rules) -> None:
        self.record, self.rules, self.deck = record, rules, deck_of(rules)
        self.variant = variant_of(rules)
        # Stands in for a deal that is not known yet: a hand is dealt as the one before it ends.
        self.unknown: Deal = ((),) * self.variant.size
        self.start = record.start or StartPosition()
        self.scored_the_old_way: list[int] = []
        self.entropy = [seat.entropy or "" for seat in record.seats]
        scores, bags = self.start.scores, self.start.bags
        self.game = start(rules, lambda _: self.unknown, scores, bags, self._drawn_seat()).game

    def _drawn_seat(self) -> int:
        """Until the seed is shown, it is taken on trust."""
        record = self.record
        if record.seed:
            return drawn_seat(self.rules, record.seed, self.entropy)
        first_hand = record.hands[0] if record.hands else record.unfinished_hand
        return first_hand.first_seat if first_hand and self.rules.first_seat == "drawn" else 0

    def run(self) -> None:
        record = self.record
        _compare("the number of seats", len(record.seats), self.variant.size)
        for hand in record.hands:
            self._finished_hand(hand)
        if record.unfinished_hand:
            self._unfinished_hand(record.unfinished_hand)
        elif record.hands and not self.game.outcome:
            raise Discrepancy(f"hand {self.game.hand.number} is missing: the game was not over")
        _compare("the number of adjustments", len(record.adjustments or ()), len(self.game.adjustments))
        _compare("the number of resignations", len(record.resignations or ()), len(self.game.resigned))
        resigned = record.unfinished_hand and record.result in self._concessions()
        aborted = record.result == ABORTED and not self.game.outcome
        if not resigned and not aborted and not self._was_forfeited_in_the_lobby():
            _compare("result", record.result, self.game.outcome)

    def _was_forfeited_in_the_lobby(self) -> bool:
        result, is_dealt = self.record.result, self.record.hands or self.record.unfinished_hand
        winners = [(), *((team,) for team in self.variant.teams)]
        return not is_dealt and result in [Outcome(each, "forfeit") for each in winners]

    def _concessions(self) -> list[Outcome]:
        """A record of 1.0 does not say who resigned, so it may have been either team."""
        game = self.game
        either = [(0,), (1,)] if self.variant.has_partners else []
        still_in = [
            seat.kind
            for n, seat in enumerate(self.record.seats)
            if self.variant.team_of(n) not in game.resigned
        ]
        if not either and len(still_in) > 1 and "human" in still_in:
            return []
        if game.resigned:
            return [conceded(self.rules, game.scores, game.resigned, why) for why in ("resigned", "forfeit")]
        return [conceded(self.rules, game.scores, teams) for teams in either]

    def _resign_in(self, hand_number: int) -> None:
        for name in (each.team for each in self.record.resignations or () if each.hand_number == hand_number):
            still_in = [team for n, team in enumerate(self.variant.teams) if n not in self.game.resigned]
            if name not in still_in or (len(still_in) == 1 and self.record.result != Outcome((), "forfeit")):
                raise Discrepancy(f"hand {hand_number}: team {name} can't resign")
            self.game = resign(self.game, self.variant.teams.index(name))

    def _finished_hand(self, hand: FinishedHandModel) -> None:
        self._begin(hand)
        if len(self.game.resigned) >= len(self.variant.teams) - 1:
            raise Discrepancy(f"hand {hand.number} is played out, though all but one team had resigned")
        plays = [play for trick in hand.tricks for play in trick.plays]
        in_turn = self.variant.clockwise_from(hand.first_seat)
        self._check_start([hand.bids[seat] for seat in in_turn if seat < len(hand.bids)], plays)
        _compare(f"hand {hand.number}, the number of bids", len(hand.bids), len(self.game.hand.bids))
        dealt = self.game
        if (finished := self._play_out(self.rules, hand.moves())) is None:
            raise Discrepancy(f"hand {hand.number}: it stops before its last card")
        # Hand by hand, since a game may have been in play across the upgrade.
        if finished.line.teams != hand.teams:
            self.game = dealt
            earlier = self._play_out(_RulesBefore13(*msgspec.structs.astuple(self.rules)), hand.moves())
            if earlier and earlier.line.teams == hand.teams:
                finished = earlier
                self.scored_the_old_way.append(hand.number)
        _compare(f"hand {hand.number}", hand, hand_view(self.rules, finished))

    def _unfinished_hand(self, hand: UnfinishedHandModel) -> None:
        self._begin(hand)
        where = f"hand {hand.number}"
        bids = list(map({bid.seat: bid.bid for bid in hand.bids}.get, range(len(self.game.hand.bids))))
        bidders = bidding.bidders(self.rules, hand.first_seat, bids, hand.blind_seats)
        _compare(f"{where}, the bidders", [bid.seat for bid in hand.bids], bidders[: len(hand.bids)])
        if hand.plays and len(hand.bids) < len(bidders):
            raise Discrepancy(f"{where}: a card is played before every seat has bid")
        self._check_start([bid.bid for bid in hand.bids], hand.plays)
        if hand.deal:
            cards = tuple(play.card for play in hand.plays)
            if self._play_out(self.rules, HandMoves(bids, hand.blind_seats, hand.passes or (), cards)):
                raise Discrepancy(f"{where} is listed as unfinished, and all its cards are played")
            passers = [each.seat for each in hand.passes or ()]
            _compare(f"{where}, who passed", passers, [each.seat for each in self.game.hand.passes])
        elif self.record.seed and hand.number > self.record.preset_hands:
            raise Discrepancy(f"{where}: its deal is missing")
        self._check_without_deal(where, hand)

    def _check_start(self, bids: list[int], plays: list[PlayedCard]) -> None:
        if self.game.hand.number == 1:
            _compare("start, bids", self.start.bids, bids[: len(self.start.bids)])
            _compare("start, plays", self.start.plays, [play.card for play in plays[: len(self.start.plays)]])

    def _check_without_deal(self, where: str, hand: UnfinishedHandModel) -> None:
        """All that the table itself could see: each card once, in turn, and no suit after showing none."""
        bids = {bid.seat: bid.bid for bid in hand.bids}
        if any(not 0 <= bid <= self.variant.hand_size for bid in bids.values()):
            raise Discrepancy(f"{where}: a bid is not from 0 to {self.variant.hand_size}")
        contracts = blind.blind_contracts(self.rules) if self.rules.blind_bid != "off" else ()
        if any(bids.get(seat) not in (bidding.NIL, *contracts) for seat in hand.blind_seats):
            raise Discrepancy(f"{where}: one of its blind_seats did not bid nil, or a blind contract")
        cards = tuple(play.card for play in hand.plays)
        for place, card in enumerate(cards):
            if card not in self.deck.place or card in cards[:place]:
                number = place // self.variant.size + 1
                raise Discrepancy(f"{where}, trick {number}: {card} is not left in the deck")
        tricks = list(tricks_in(self.rules, hand.first_seat, cards))
        _compare(f"{where}, plays", hand.plays, [play for trick in tricks for play in trick.plays])
        voids = set()
        for number, trick in enumerate(tricks, 1):
            led = self.deck.suit[trick.plays[0].card]
            for play in trick.plays:
                if (play.seat, self.deck.suit[play.card]) in voids:
                    raise Discrepancy(f"{where}, trick {number}: seat {play.seat} had shown out of that suit")
                if self.deck.suit[play.card] != led:
                    voids.add((play.seat, led))

    def _begin(self, hand: FinishedHandModel | UnfinishedHandModel) -> None:
        if self.game.outcome:
            raise Discrepancy(f"hand {hand.number} comes after the game was over")
        number = self.game.hand.number
        _compare(f"hand {number}, number", hand.number, number)
        _compare(f"hand {number}, first_seat", hand.first_seat, self.game.hand.first_seat)
        self._resign_in(number)
        for each in self.record.adjustments or ():
            if each.hand_number == number and each.team in self.variant.teams:
                self.game = adjust(self.game, self.variant.teams.index(each.team), each.points)
        if number == self.record.time_up_in_hand:
            self.game = call_time(self.game)
        if hand.deal:
            deal = self._checked_deal(number, tuple(held.cards for held in hand.deal.hands))
            self.game = at_the_deal(self.rules, self.game, number, deal)

    def _checked_deal(self, number: int, deal: Deal) -> Deal:
        record, size = self.record, self.variant.hand_size
        _compare(f"hand {number}, the number of seats dealt to", len(deal), self.variant.size)
        if record.seed and number > record.preset_hands:
            for seat, cards in enumerate(shuffled_deal(self.rules, record.seed, self.entropy, number)):
                if deal[seat] != cards:
                    raise Discrepancy(
                        f"hand {number}: seat {seat} is shown with {' '.join(deal[seat])}, "
                        f"and the seed deals it {' '.join(cards)}"
                    )
        if set(self.deck.cards).difference(*deal) or any(len(cards) != size for cards in deal):
            raise Discrepancy(f"hand {number}: the deal is not the whole deck, {size} cards to a seat")
        return tuple(map(self.deck.sorted, deal))

    def _play_out(self, rules: Rules, moves: HandMoves) -> FinishedHand | None:
        number, finished = self.game.hand.number, None
        try:
            for each in replay(rules, self.game, moves, lambda _: self.unknown):
                self.game, _, finished = each.step
        except IllegalMove as illegal:
            move, trick = illegal.move, sum(illegal.before.hand.tricks) + 1
            stage = {"play": f"trick {trick}", "pass": "passing"}.get(move.action, "bidding")
            (value,), reason = body_of(move).values(), illegal.refusal.code.replace("_", " ")
            raise Discrepancy(
                f"hand {number}, {stage}: seat {illegal.turn.seat} can't {move.action} {value} ({reason})"
            ) from None
        return finished


def _compare(where: str, recorded: Any, replayed: Any) -> None:
    recorded, replayed = (msgspec.json.decode(msgspec.json.encode(each)) for each in (recorded, replayed))
    if recorded == replayed:
        return
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        for name in replayed:
            _compare(f"{where}, {name}", recorded.get(name), replayed[name])
    if isinstance(recorded, list) and isinstance(replayed, list):
        for place, pair in enumerate(zip(recorded, replayed, strict=False)):
            _compare(f"{where}[{place}]", *pair)
    recorded, replayed = (msgspec.json.encode(each).decode() for each in (recorded, replayed))
    raise Discrepancy(f"{where}: the record has {recorded}, and the replay gives {replayed}")
