// Not for your app. Debian has only OkHttp 3, and this gives it the Kotlin names that OkHttp 4 brought.
package okhttp3.names

import java.io.File
import okhttp3.Dispatcher
import okhttp3.Headers
import okhttp3.HttpUrl
import okhttp3.MediaType
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.RequestBody
import okhttp3.Response

val Dispatcher.executorService get() = executorService()
val HttpUrl.encodedPathSegments get() = encodedPathSegments()
val OkHttpClient.connectionPool get() = connectionPool()
val OkHttpClient.dispatcher get() = dispatcher()
val Request.method: String get() = method()
val Request.url: HttpUrl get() = url()
val Response.body get() = body()
val Response.code get() = code()
val Response.headers: Headers get() = headers()
val Response.message: String get() = message()

fun ByteArray.toRequestBody(type: MediaType? = null): RequestBody = RequestBody.create(type, this)
fun File.asRequestBody(type: MediaType?): RequestBody = RequestBody.create(type, this)
fun Map<String, String>.toHeaders(): Headers = Headers.of(this)
fun String.toHttpUrlOrNull(): HttpUrl? = HttpUrl.parse(this)
fun String.toMediaTypeOrNull(): MediaType? = MediaType.parse(this)
fun String.toRequestBody(type: MediaType?): RequestBody = RequestBody.create(type, this)
