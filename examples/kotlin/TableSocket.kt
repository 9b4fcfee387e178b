package spades.example

import com.google.gson.JsonObject
import java.util.concurrent.CompletableFuture
import java.util.concurrent.TimeUnit.SECONDS
import kotlin.random.Random
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.Response
import okhttp3.WebSocket
import okhttp3.WebSocketListener
import spades.client.infrastructure.Serializer.gson
import spades.client.models.SocketHelloRequest
import spades.client.models.SocketProblem
import spades.client.models.SocketUpdate

/** The service will not let us follow this game, so another try is no use. */
class Refused(reason: String) : Exception(reason)

/** Follows one game. It reconnects by itself, and gives `onUpdate` each event once, in order. */
class TableSocket(
    http: OkHttpClient,
    private val url: String,
    private val token: String?,
    private val onUpdate: (SocketUpdate) -> Unit,
) {
    // A connection that died in a tunnel looks open. OkHttp gives it up when a ping is still unanswered
    // at the next, so within 8 s, which leaves most of a 20 s turn. The read time-out is for the handshake.
    private val http = http.newBuilder().pingInterval(4, SECONDS).readTimeout(5, SECONDS).build()

    @Volatile private var after = 0

    @Volatile private var failures = 0

    /** Blocks until the game is over, so on Android call it off the main thread. */
    fun followToTheEnd() {
        while (true) {
            val connection = Connection()
            val socket = http.newWebSocket(Request.Builder().url(url).build(), connection)
            val ending = try { connection.ending.get() } finally { socket.cancel() }
            when (ending) {
                is Ending.GameOver -> return
                is Ending.Failed -> throw ending.error
                is Ending.Broken -> pause()
            }
        }
    }

    /** Random, so that the clients of a replica that stops don't all come back at once. */
    private fun pause() {
        val longestMs = 250L shl minOf(failures++, 6)
        Thread.sleep(Random.nextLong(longestMs / 2, longestMs))
    }

    private sealed interface Ending {
        object GameOver : Ending
        object Broken : Ending
        class Failed(val error: Exception) : Ending
    }

    private inner class Connection : WebSocketListener() {
        val ending = CompletableFuture<Ending>()
        private var refusal: String? = null

        override fun onOpen(webSocket: WebSocket, response: Response) {
            webSocket.send(gson.toJson(SocketHelloRequest(SocketHelloRequest.Type.hello, token, after)))
        }

        override fun onMessage(webSocket: WebSocket, text: String) {
            try {
                val message = gson.fromJson(text, JsonObject::class.java)
                // Other types, such as `presence` and any that are added later, are passed over.
                when (message["type"].asString) {
                    "update" -> receive(gson.fromJson(message, SocketUpdate::class.java))
                    "problem" -> {
                        val problem = gson.fromJson(message, SocketProblem::class.java).problem
                        refusal = "${problem.code}: ${problem.detail}"
                    }
                }
            } catch (error: Exception) {
                // OkHttp would report it as a broken connection, and we would meet it again and again.
                ending.complete(Ending.Failed(error))
            }
        }

        // A refusal closes with 4000 + its HTTP status.
        override fun onClosing(webSocket: WebSocket, code: Int, reason: String) = end(code - 4000)

        // A proxy's 404 in the middle of a deploy is not the service's word.
        override fun onFailure(webSocket: WebSocket, t: Throwable, response: Response?) =
            end(if (response?.header("Content-Type") == "application/problem+json") response.code else 0)

        private fun end(status: Int) {
            val isFinal = status >= 400 && !isRetryable(status)
            ending.complete(if (isFinal) Ending.Failed(Refused(refusal ?: "$url answered $status")) else Ending.Broken)
        }

        private fun receive(update: SocketUpdate) {
            if (ending.isDone) return
            val version = update.view?.version ?: update.table!!.version
            failures = 0
            // After a long absence the events come in several updates, and the table is ahead of them.
            after = update.events.lastOrNull()?.version ?: version
            onUpdate(update)
            val isOver = (update.view?.result ?: update.table?.result) != null
            if (isOver && after == version) ending.complete(Ending.GameOver)
        }
    }
}
