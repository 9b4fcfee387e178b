package spades.example

import spades.client.infrastructure.ClientError
import spades.client.infrastructure.ClientException
import spades.client.infrastructure.Serializer
import spades.client.models.Problem

/** The generated client leaves an error's body as text. Null if it is not a problem, such as a proxy's page. */
val ClientException.problem: Problem?
    get() {
        val error = response as? ClientError<*> ?: return null
        if (error.headers["content-type"]?.firstOrNull() != "application/problem+json") return null
        return Serializer.gson.fromJson(error.body as String, Problem::class.java)
    }
