// See ../scenario.py.
using System;
using System.Linq;
using System.Net.Http;
using Spades.Client.Api;
using Spades.Client.Client;
using Spades.Client.Model;
using Spades.Example;

namespace Spades.Checks
{
    internal static class Scenario
    {
        private static readonly (string Name, Func<bool?, CreateGameRequest> Send, Func<GameTable, bool> Read)[] Switches =
        {
            ("assistance", on => new(assistance: on), table => table.Assistance),
            ("auto_start", on => new(autoStart: on), table => table.AutoStart),
            ("late_join", on => new(lateJoin: on), table => table.LateJoin),
            ("rematch", on => new(rematch: on), table => table.Rematch),
            ("signals", on => new(signals: on), table => table.Signals),
            ("undo", on => new(undo: on), table => table.Undo),
            ("nil_allowed", on => new(rules: new(nilAllowed: on)), table => table.Rules.NilAllowed),
            ("ten_for_200", on => new(rules: new(tenFor200: on)), table => table.Rules.TenFor200),
            ("cap_team_bid", on => new(rules: new(capTeamBid: on)), table => table.Rules.CapTeamBid),
        };

        private static string Show(object? value) => value?.ToString()?.ToLowerInvariant() ?? "absent";

        public static void Play(string url)
        {
            using var http = new HttpClient();
            using var games = new GamesApi(http, url);
            CreatedGame Create(CreateGameRequest request) => games.CreateGame(createGameRequest: request);
            Configuration SeatIn(CreatedGame game) => new() { BasePath = url, AccessToken = game.Players[0].Token };

            Console.WriteLine($"empty create: {Create(new()).Game.Status}");
            var rules = Create(new(rules: new(preset: RulesRequest.PresetEnum.Jokers, targetScore: 300))).Game.Rules;
            Console.WriteLine(
                $"jokers to 300: target {rules.TargetScore}, nil {Show(rules.NilAllowed)}, " +
                $"ten for 200 {Show(rules.TenFor200)}, least bid {rules.MinTeamBid}");
            foreach (var (name, send, read) in Switches)
            {
                var shown = new bool?[] { null, true, false }.Select(on => Show(read(Create(send(on)).Game)));
                Console.WriteLine($"{name} left out, on, off: {string.Join(" ", shown)}");
            }
            Console.WriteLine($"a grace of 0: {Create(new(graceSeconds: 0)).Game.GraceSeconds}");

            var blind = Create(new(rules: new(blindBid: RulesRequest.BlindBidEnum.Always, blindNil: RulesRequest.BlindNilEnum.Always)));
            Console.WriteLine($"before a bid: bid {Show(blind.Game.Seats[0].Bid)}, deadline {Show(blind.Game.TurnDeadline)}");
            using var unseen = new PlayApi(http, SeatIn(blind));
            var seat = unseen.DecideBlindBid(blind.Game.Id, blindBidRequest: new(bid: 0)).Seats[0];
            Console.WriteLine($"a blind bid of 0: bid {Show(seat.Bid)}, blind nil {Show(seat.BlindNil)}");

            var created = Create(new(rules: new(maxHands: 1)));
            var id = created.Game.Id;
            using var play = new PlayApi(http, SeatIn(created));
            using var live = new LiveApi(http, SeatIn(created));
            try
            {
                play.MakeBid(id, new(bid: 14));
            }
            catch (ApiException error) when (error.Problem() is { } problem)
            {
                Console.WriteLine($"a bid of 14: {problem.Status} {problem.Code} {problem.Errors[0].Field}");
            }

            var (view, cards) = (play.MakeBid(id, new(bid: 3)), 0);
            while ((view = live.GetView(id, wait: 5)).Turn != null)
            {
                if (view.Turn != view.Seat) continue;
                play.PlayCard(id, new(card: view.LegalCards[0]));
                cards++;
            }
            Console.WriteLine($"a whole hand: {cards} cards, {view.Status}");
            Console.WriteLine($"last event: {live.ListEvents(id).Events.Last().Type}");
        }
    }
}
