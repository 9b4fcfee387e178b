# For openapi-generator: C# on UnityWebRequest, which a WebGL build needs.
generatorName: csharp
additionalProperties:
  packageName: Spades.Client
  library: unityWebRequest
  targetFramework: netstandard2.1
  validatable: false
globalProperties: {apiTests: false, modelTests: false}
