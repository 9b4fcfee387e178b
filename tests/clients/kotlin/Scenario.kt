// See ../generated/scenario.py.
package spades.checks

import spades.client.apis.GamesApi
import spades.client.apis.LiveApi
import spades.client.apis.PlayApi
import spades.client.infrastructure.ApiClient
import spades.client.infrastructure.ClientException
import spades.client.models.BidRequest
import spades.client.models.BlindBidRequest
import spades.client.models.CreateGameRequest
import spades.client.models.GameTable
import spades.client.models.PlayRequest
import spades.client.models.RulesRequest
import spades.example.problem

private class Switch(val name: String, val send: (Boolean?) -> CreateGameRequest, val read: (GameTable) -> Boolean)

private val SWITCHES = listOf(
    Switch("assistance", { CreateGameRequest(assistance = it) }, { it.assistance }),
    Switch("auto_start", { CreateGameRequest(autoStart = it) }, { it.autoStart }),
    Switch("late_join", { CreateGameRequest(lateJoin = it) }, { it.lateJoin }),
    Switch("rematch", { CreateGameRequest(rematch = it) }, { it.rematch }),
    Switch("signals", { CreateGameRequest(signals = it) }, { it.signals }),
    Switch("undo", { CreateGameRequest(undo = it) }, { it.undo }),
    Switch("nil_allowed", { CreateGameRequest(rules = RulesRequest(nilAllowed = it)) }, { it.rules.nilAllowed }),
    Switch("ten_for_200", { CreateGameRequest(rules = RulesRequest(tenFor200 = it)) }, { it.rules.tenFor200 }),
    Switch("cap_team_bid", { CreateGameRequest(rules = RulesRequest(capTeamBid = it)) }, { it.rules.capTeamBid }),
)

private fun show(value: Any?) = value ?: "absent"

fun main(args: Array<String>) {
    val (games, play, live) = Triple(GamesApi(args[0]), PlayApi(args[0]), LiveApi(args[0]))
    games.accessTokenProvider = { null }
    fun create(request: CreateGameRequest) = games.createGame(createGameRequest = request)
    fun sitAt(rules: RulesRequest) = create(CreateGameRequest(rules = rules)).also { ApiClient.accessToken = it.players[0].token }.game

    println("empty create: ${create(CreateGameRequest()).game.status}")
    with(sitAt(RulesRequest(preset = RulesRequest.Preset.jokers, targetScore = 300)).rules) {
        println("jokers to 300: target $targetScore, nil $nilAllowed, ten for 200 $tenFor200, least bid $minTeamBid")
    }
    for (switch in SWITCHES) {
        val shown = listOf(null, true, false).map { switch.read(create(switch.send(it)).game) }
        println("${switch.name} left out, on, off: ${shown.joinToString(" ")}")
    }
    println("a grace of 0: ${create(CreateGameRequest(graceSeconds = 0)).game.graceSeconds}")

    val blind = sitAt(RulesRequest(blindBid = RulesRequest.BlindBid.always, blindNil = RulesRequest.BlindNil.always))
    println("before a bid: bid ${show(blind.seats[0].bid)}, deadline ${show(blind.turnDeadline)}")
    val seat = play.decideBlindBid(blind.id, blindBidRequest = BlindBidRequest(bid = 0)).seats[0]
    println("a blind bid of 0: bid ${show(seat.bid)}, blind nil ${show(seat.blindNil)}")

    val id = sitAt(RulesRequest(maxHands = 1)).id
    val problem = (runCatching { play.makeBid(id, BidRequest(14)) }.exceptionOrNull() as ClientException).problem!!
    println("a bid of 14: ${problem.status} ${problem.code} ${problem.errors!![0].field}")

    var view = play.makeBid(id, BidRequest(3))
    var cards = 0
    while (view.turn != null) {
        if (view.turn == view.seat) play.playCard(id, PlayRequest(view.legalCards[0])).also { cards++ }
        view = live.getView(id, wait = 5)
    }
    println("a whole hand: $cards cards, ${view.status}")
    println("last event: ${live.listEvents(id).events.last().type}")
}
