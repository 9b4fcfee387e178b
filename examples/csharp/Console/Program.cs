// `play [URL]` plays a whole game with three bots. `follow GAME_ID [URL]` prints a game's events as they happen,
// with any of its tokens in TOKEN, or none for a public game.
using System;
using System.Linq;
using System.Threading.Tasks;
using Spades.Client.Client;
using Spades.Example;

const string Local = "http://127.0.0.1:8000";

try
{
    if (args.Length > 0 && args[0] == "play") await Play.OneGame(args.ElementAtOrDefault(1) ?? Local, Setting("API_KEY"));
    else if (args.Length > 1 && args[0] == "follow") await Follow(args[1], args.ElementAtOrDefault(2) ?? Local);
    else return Stop("Say what to do: play [URL], or follow GAME_ID [URL].");
    return 0;
}
catch (ApiException error)
{
    return Stop(error.Problem() is { } problem ? $"{problem.Code}: {problem.Detail}" : error.Message);
}
catch (RefusedException refusal)
{
    return Stop(refusal.Message);
}

static Task Follow(string gameId, string url) => new TableSocket(url, gameId, Setting("TOKEN")).FollowToTheEnd(update =>
{
    foreach (var each in update.Events)
        Console.WriteLine(string.Join(" ", new object?[] { each.VarVersion, each.Type, each.Seat, each.Bid, each.Card }.OfType<object>()));
});

static string? Setting(string name) => Environment.GetEnvironmentVariable(name) is { Length: > 0 } value ? value : null;

static int Stop(string reason)
{
    Console.Error.WriteLine(reason);
    return 1;
}
