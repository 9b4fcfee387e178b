// Plays a whole game with three bots: `script/example-kotlin play [URL]`.
package spades.example

import kotlin.system.exitProcess
import okhttp3.OkHttpClient
import spades.client.apis.GamesApi
import spades.client.apis.LiveApi
import spades.client.apis.PlayApi
import spades.client.infrastructure.ApiClient
import spades.client.infrastructure.ClientException
import spades.client.models.BidRequest
import spades.client.models.CreateGameRequest
import spades.client.models.PlayRequest
import spades.client.models.RulesRequest
import spades.client.models.SeatView

// Short, because a wait on a dead connection looks like any other until its time is up.
private const val WAIT_SECONDS = 5

private val http = OkHttpClient.Builder().addInterceptor(SafeRetries).build()

// `ApiClient.accessToken` is one global, and each game has a token of its own.
private fun <Api : ApiClient> Api.withToken(token: String?) = apply { accessTokenProvider = { token } }

fun main(args: Array<String>) {
    try {
        playOneGame(args.firstOrNull() ?: "http://127.0.0.1:8000")
    } catch (error: ClientException) {
        System.err.println(error.problem?.let { "${it.code}: ${it.detail}" } ?: error.message)
        exitProcess(1)
    } finally {
        http.connectionPool.evictAll()
    }
}

private fun playOneGame(url: String) {
    val games = GamesApi(url, http).withToken(System.getenv("API_KEY")?.ifEmpty { null })
    val created = games.createGame(createGameRequest = CreateGameRequest(rules = RulesRequest(targetScore = 300)))
    val live = LiveApi(url, http).withToken(created.players[0].token)
    val play = PlayApi(url, http).withToken(created.players[0].token)

    while (true) {
        // Answers as soon as it is our turn, or the game is over.
        val view = live.getView(created.game.id, wait = WAIT_SECONDS)
        view.result?.let { result ->
            val scores = view.teams.joinToString { "${it.team} ${it.score}" }
            return println("Game ${view.id} won by ${result.winners.joinToString(" and ")}: $scores")
        }
        if (view.turn == view.seat) move(play, view)
    }
}

/** The view lists what is legal, so a client needs no rules. Your player's choice goes here. */
private fun move(play: PlayApi, view: SeatView) {
    when {
        view.action == "bid" -> {
            val bid = if (3 in view.legalBids) 3 else view.legalBids[0]
            // The version keeps a move that was held up from landing on a later turn.
            play.makeBid(view.id, BidRequest(bid, expectedVersion = view.version))
        }
        // One slip on purpose, to show a refusal: this deck has no joker.
        view.handNumber == 1 && view.playedCards.isEmpty() -> playOrMend(play, view, "BJ")
        else -> playOrMend(play, view, view.legalCards[0])
    }
}

private fun playOrMend(play: PlayApi, view: SeatView, card: String) {
    try {
        play.playCard(view.id, PlayRequest(card, expectedVersion = view.version))
    } catch (error: ClientException) {
        val problem = error.problem
        val legalCards = problem?.legalCards ?: throw error
        println("${problem.code}: ${problem.detail}")
        play.playCard(view.id, PlayRequest(legalCards[0], expectedVersion = view.version))
    }
}
