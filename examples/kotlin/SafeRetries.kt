package spades.example

import java.io.IOException
import java.util.UUID
import java.util.concurrent.TimeUnit.SECONDS
import okhttp3.Interceptor
import okhttp3.Request
import okhttp3.Response

private val PAUSES_MS = listOf(100L, 500L, 1_000L, 2_000L, 4_000L, 8_000L, 15_000L)
// A silent connection is soon given up for a new one. Later tries allow for a network that is only slow.
private val ANSWER_SECONDS = listOf(2, 2, 5, 10)

fun isRetryable(status: Int) = status >= 500 || status == 429

/** Makes every call of the generated client safe to repeat, and repeats it. */
object SafeRetries : Interceptor {
    override fun intercept(chain: Interceptor.Chain): Response {
        var request = chain.request()
        // One key for all the tries, so the service acts once however many of them reach it.
        if (request.method == "POST" && request.header("Idempotency-Key") == null) {
            request = request.newBuilder().header("Idempotency-Key", UUID.randomUUID().toString()).build()
        }
        for ((tries, pause) in PAUSES_MS.withIndex()) {
            var response: Response? = null
            try {
                response = tryOnce(chain, request, tries)
                response.peekBody(Long.MAX_VALUE) // a connection can also break in the middle of the body
                if (!isRetryable(response.code)) return response
            } catch (error: IOException) {
                if (chain.call().isCanceled()) throw error
            }
            response?.close()
            Thread.sleep(response?.header("Retry-After")?.toLongOrNull()?.times(1000) ?: pause)
        }
        return tryOnce(chain, request, PAUSES_MS.size)
    }

    private fun tryOnce(chain: Interceptor.Chain, request: Request, tries: Int): Response {
        val held = request.url.queryParameter("wait")?.toInt() ?: 0
        val seconds = held + ANSWER_SECONDS.getOrElse(tries) { ANSWER_SECONDS.last() }
        return chain.withReadTimeout(seconds, SECONDS).proceed(request)
    }
}
