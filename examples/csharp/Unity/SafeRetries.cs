#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Spades.Example
{
    /// <summary>Makes every call of the generated client safe to repeat, and repeats it.</summary>
    public sealed class SafeRetries : DelegatingHandler
    {
        private static readonly double[] PauseSeconds = { 0.1, 0.5, 1, 2, 4, 8, 15 };
        // A silent connection is soon given up for a new one. Later tries allow for a network that is only slow.
        private static readonly int[] AnswerSeconds = { 2, 2, 5, 10 };

        public SafeRetries() : base(new HttpClientHandler { AutomaticDecompression = DecompressionMethods.GZip }) { }

        protected override async Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken cancellationToken)
        {
            // One key for all the tries, so the service acts once however many of them reach it.
            if (request.Method != HttpMethod.Get && !request.Headers.Contains("Idempotency-Key"))
                request.Headers.Add("Idempotency-Key", Guid.NewGuid().ToString());

            for (var tries = 0; tries < PauseSeconds.Length; tries++)
            {
                var pause = TimeSpan.FromSeconds(PauseSeconds[tries]);
                try
                {
                    var response = await TryOnce(request, tries, cancellationToken).ConfigureAwait(false);
                    if (IsFinal(response)) return response;
                    pause = response.Headers.RetryAfter?.Delta ?? pause;
                    response.Dispose();
                }
                catch (Exception error) when (IsNoAnswer(error) && !cancellationToken.IsCancellationRequested) { }
                await Task.Delay(pause, cancellationToken).ConfigureAwait(false);
            }
            return await TryOnce(request, PauseSeconds.Length, cancellationToken).ConfigureAwait(false);
        }

        private async Task<HttpResponseMessage> TryOnce(HttpRequestMessage request, int tries, CancellationToken cancel)
        {
            var wait = Regex.Match(request.RequestUri.Query, @"[?&]wait=(\d+)");
            var held = wait.Success ? int.Parse(wait.Groups[1].Value, CultureInfo.InvariantCulture) : 0;
            using var limit = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            limit.CancelAfter(TimeSpan.FromSeconds(held + AnswerSeconds[Math.Min(tries, AnswerSeconds.Length - 1)]));

            var response = await base.SendAsync(request, limit.Token).ConfigureAwait(false);
            // A connection can also break, or fall silent, in the middle of the body.
            using (limit.Token.Register(response.Dispose))
                await response.Content.LoadIntoBufferAsync().ConfigureAwait(false);
            return response;
        }

        /// <summary>A page from a proxy or a captive portal says nothing of what the service did.</summary>
        private static bool IsFinal(HttpResponseMessage response) => response.Content.Headers.ContentType?.MediaType switch
        {
            Problems.MediaType => !Problems.IsRetryable((int)response.StatusCode),
            "application/json" => response.IsSuccessStatusCode,
            _ => response.StatusCode is HttpStatusCode.NoContent or HttpStatusCode.NotModified,
        };

        private static bool IsNoAnswer(Exception error) =>
            error is HttpRequestException or IOException or WebException or OperationCanceledException or ObjectDisposedException;
    }
}
