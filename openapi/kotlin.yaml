# For openapi-generator: Kotlin on OkHttp and Gson.
generatorName: kotlin
additionalProperties:
  packageName: spades.client
  serializationLibrary: gson
