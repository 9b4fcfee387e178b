// What docs/clients.md says of the generated client, tried on a game that is over.
package spades.checks

import spades.client.apis.GamesApi
import spades.client.apis.LiveApi
import spades.client.infrastructure.ApiClient
import spades.client.infrastructure.ClientError
import spades.client.infrastructure.ClientException

private fun report(name: String, call: () -> Any?) =
    println("$name: ${runCatching(call).getOrElse { it.javaClass.simpleName }}")

fun main(args: Array<String>) {
    val (url, gameId) = args
    ApiClient.accessToken = System.getenv("TOKEN")
    val live = LiveApi(url)
    val etag = live.getViewWithHttpInfo(gameId, null, null, null, null, null, null).headers.getValue("etag")[0]

    report("stream") { live.streamUpdates(gameId) }
    report("unchanged") { live.getView(gameId, ifNoneMatch = etag) }
    report("unchanged, with HTTP info") { live.getViewWithHttpInfo(gameId, null, null, null, null, null, etag).statusCode }
    report("error body") {
        val error = runCatching { live.getView(gameId, wait = 31) }.exceptionOrNull() as ClientException
        (error.response as ClientError<*>).body?.javaClass?.simpleName
    }
    report("metadata") { GamesApi(url).getTable(gameId).metadata }
}
