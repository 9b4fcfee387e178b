#nullable enable
using Newtonsoft.Json;
using Spades.Client.Client;
using Spades.Client.Model;

namespace Spades.Example
{
    public static class Problems
    {
        public const string MediaType = "application/problem+json";

        /// <summary>The generated client leaves an error's body as text. Null if it is a proxy's page.</summary>
        public static Problem? Problem(this ApiException error) =>
            error.Headers != null && error.Headers.TryGetValue("Content-Type", out var types) && types.Contains(MediaType)
                ? JsonConvert.DeserializeObject<Problem>((string)error.ErrorContent)
                : null;

        public static bool IsRetryable(int status) => status >= 500 || status == 429;
    }
}
