// Prints a game's events as they happen: `TOKEN=… script/example-kotlin follow GAME_ID [URL]`.
// Any of the game's tokens will do, and a public game needs none.
package spades.example

import kotlin.system.exitProcess
import okhttp3.OkHttpClient

fun main(args: Array<String>) {
    if (args.isEmpty()) stop("Say which game to follow: follow GAME_ID [URL]")
    val url = "${args.getOrElse(1) { "http://127.0.0.1:8000" }}/v1/games/${args[0]}/socket"
    val http = OkHttpClient()
    val socket = TableSocket(http, url, System.getenv("TOKEN")?.ifEmpty { null }) { update ->
        for (event in update.events) {
            println(listOfNotNull(event.version, event.type, event.seat, event.bid, event.card).joinToString(" "))
        }
    }
    try {
        socket.followToTheEnd()
    } catch (refusal: Refused) {
        stop(refusal.message)
    } finally {
        http.dispatcher.executorService.shutdown()
    }
}

private fun stop(reason: String?): Nothing {
    System.err.println(reason)
    exitProcess(1)
}
