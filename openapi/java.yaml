# For openapi-generator: Java on OkHttp and Gson.
generatorName: java
additionalProperties:
  invokerPackage: spades.client
  apiPackage: spades.client.api
  modelPackage: spades.client.model
  # Without this, the client refuses any answer that has a field which was added later.
  disallowAdditionalPropertiesIfNotPresent: false
  # Null means absent here, so an optional number needs no JsonNullable.
  openApiNullable: false
  # Or `metadata` is sent as {} when you leave it out.
  containerDefaultToNull: true
