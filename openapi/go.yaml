# For openapi-generator: a Go package to put inside your own module.
generatorName: go
additionalProperties:
  packageName: spades
  withGoMod: false
  # Without this, the client refuses any answer that has a field which was added later.
  disallowAdditionalPropertiesIfNotPresent: false
globalProperties: {apiTests: false, modelTests: false}
