# For openapi-generator: C# on HttpClient, for .NET and Unity.
generatorName: csharp
additionalProperties:
  packageName: Spades.Client
  # The default library, generichost, does not suit Unity.
  library: httpclient
  targetFramework: netstandard2.1
  # These two would need packages that Unity lacks. examples/csharp has retries that are safe.
  supportsRetry: false
  validatable: false
globalProperties: {apiTests: false, modelTests: false}
