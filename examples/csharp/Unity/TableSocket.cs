#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Spades.Client.Model;

namespace Spades.Example
{
    /// <summary>The service will not let us follow this game, so another try is no use.</summary>
    public sealed class RefusedException : Exception
    {
        public RefusedException(Problem problem) : base($"{problem.Code}: {problem.Detail}") { }
    }

    /// <summary>Follows one game. It reconnects by itself, and gives each event once, in order.</summary>
    public sealed class TableSocket
    {
        // A connection that died in a tunnel looks open. These find it out in time for most of a 20 s turn.
        private static readonly TimeSpan Opening = TimeSpan.FromSeconds(5);
        private static readonly TimeSpan Quiet = TimeSpan.FromSeconds(5);
        private static readonly TimeSpan Answer = TimeSpan.FromSeconds(3);

        private readonly Uri address;
        private readonly string? token;
        private readonly Random random = new();
        private JObject view = new();
        private int after;
        private int failures;

        public TableSocket(string url, string gameId, string? token)
        {
            // This socket has no compression, so whole updates would cost ten times the data.
            address = new Uri($"ws{url.TrimEnd('/')["http".Length..]}/v1/games/{gameId}/socket?updates=brief");
            this.token = token;
        }

        /// <summary>Until the game is over. In Unity, call it on the main thread, and `onUpdate` runs there.</summary>
        public async Task FollowToTheEnd(Action<SocketUpdate> onUpdate, CancellationToken cancel = default)
        {
            while (!await FollowUntilItBreaks(onUpdate, cancel))
            {
                // Random, so that the clients of a replica that stops don't all come back at once.
                var longestMs = 250 << Math.Min(failures++, 6);
                await Task.Delay(random.Next(longestMs / 2, longestMs), cancel);
            }
        }

        /// <summary>Whether the game is over.</summary>
        private async Task<bool> FollowUntilItBreaks(Action<SocketUpdate> onUpdate, CancellationToken cancel)
        {
            using var socket = new ClientWebSocket();
            for (var message = await OrNullIfBroken(Open(socket, cancel));
                message != null;
                message = await OrNullIfBroken(Receive(socket, cancel)))
            {
                if (UpdateIn(message) is not SocketUpdate update) continue;
                var version = (int)view["version"]!;
                // After a long absence the events come in several updates, and the view is ahead of them.
                after = update.Events.LastOrDefault()?.VarVersion ?? version;
                failures = 0;
                onUpdate(update);
                if (view.ContainsKey("result") && after == version) return true;
            }
            return false;
        }

        private SocketUpdate? UpdateIn(JObject message)
        {
            switch ((string?)message["type"])
            {
                case "update":
                    view = (JObject)(message["view"] ?? message["table"])!;
                    return message.ToObject<SocketUpdate>();
                case "moves":
                    BriefUpdates.Apply(view, message);
                    message[view.ContainsKey("hand") ? "view" : "table"] = view;
                    return message.ToObject<SocketUpdate>();
                case "problem":
                    // The socket closes next. Unlike a close code or a proxy's page, this is the service's own word.
                    var problem = message.ToObject<SocketProblem>()!.Problem;
                    return Problems.IsRetryable(problem.Status) ? null : throw new RefusedException(problem);
                default:
                    return null; // `pong`, `presence`, and any type that is added later
            }
        }

        private async Task<JObject?> Open(ClientWebSocket socket, CancellationToken cancel)
        {
            using var limit = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            limit.CancelAfter(Opening);
            await socket.ConnectAsync(address, limit.Token);
            await Send(socket, new SocketHelloRequest(SocketHelloRequest.TypeEnum.Hello, token, after).ToJson(), limit.Token);
            return await Read(socket, limit.Token);
        }

        private static async Task<JObject?> Receive(ClientWebSocket socket, CancellationToken cancel)
        {
            using var limit = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            limit.CancelAfter(Quiet + Answer);
            var reading = Read(socket, limit.Token);
            if (await Task.WhenAny(reading, Task.Delay(Quiet, limit.Token)) != reading)
                await Send(socket, new SocketPingRequest(SocketPingRequest.TypeEnum.Ping).ToJson(), limit.Token);
            return await reading;
        }

        private static async Task<JObject?> OrNullIfBroken(Task<JObject?> receiving)
        {
            try
            {
                return await receiving;
            }
            catch (Exception error) when (error is WebSocketException or IOException or OperationCanceledException)
            {
                return null;
            }
        }

        private static Task Send(ClientWebSocket socket, string text, CancellationToken cancel) =>
            socket.SendAsync(new ArraySegment<byte>(Encoding.UTF8.GetBytes(text)), WebSocketMessageType.Text, true, cancel);

        /// <summary>Null once the service has closed the socket.</summary>
        private static async Task<JObject?> Read(ClientWebSocket socket, CancellationToken cancel)
        {
            using var whole = new MemoryStream();
            var buffer = new byte[4096];
            while (true)
            {
                var part = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), cancel);
                if (part.MessageType == WebSocketMessageType.Close) return null;
                whole.Write(buffer, 0, part.Count);
                if (part.EndOfMessage) return Parse(Encoding.UTF8.GetString(whole.ToArray()));
            }
        }

        // JObject.Parse would rewrite a player's name that looks like a date.
        private static JObject? Parse(string text) =>
            JsonConvert.DeserializeObject<JObject>(text, new JsonSerializerSettings { DateParseHandling = DateParseHandling.None });
    }
}
