using System;
using System.Linq;
using System.Net.Http;
using System.Threading.Tasks;
using Spades.Client.Api;
using Spades.Client.Client;
using Spades.Client.Model;

namespace Spades.Example
{
    internal static class Play
    {
        // Short, because a wait on a dead connection looks like any other until its time is up.
        private const int WaitSeconds = 5;

        public static async Task OneGame(string url, string? apiKey)
        {
            using var http = new HttpClient(new SafeRetries());
            using var games = new GamesApi(http, new Configuration { BasePath = url, AccessToken = apiKey });
            var created = await games.CreateGameAsync(createGameRequest: new(rules: new RulesRequest(targetScore: 300)));

            var mine = new Configuration { BasePath = url, AccessToken = created.Players[0].Token };
            using var live = new LiveApi(http, mine);
            using var play = new PlayApi(http, mine);
            SeatView view;
            // Each answer comes as soon as it is our turn, or the game is over.
            while ((view = await live.GetViewAsync(created.Game.Id, wait: WaitSeconds)).Result == null)
            {
                if (view.Turn == view.Seat) await Move(play, view);
            }
            var scores = string.Join(", ", view.Teams.Select(team => $"{team.VarTeam} {team.Score}"));
            Console.WriteLine($"Game {view.Id} won by {string.Join(" and ", view.Result.Winners)}: {scores}");
        }

        /// <summary>The view lists what is legal, so a client needs no rules. Your player's choice goes here.</summary>
        private static Task Move(PlayApi play, SeatView view)
        {
            if (view.Action == "bid")
            {
                var bid = view.LegalBids.Contains(3) ? 3 : view.LegalBids[0];
                // The version keeps a move that was held up from landing on a later turn.
                return play.MakeBidAsync(view.Id, new BidRequest(bid: bid, expectedVersion: view.VarVersion));
            }
            // One slip on purpose, to show a refusal: this deck has no joker.
            var isFirstCard = view.HandNumber == 1 && view.PlayedCards.Count == 0;
            return PlayOrMend(play, view, isFirstCard ? "BJ" : view.LegalCards[0]);
        }

        private static async Task PlayOrMend(PlayApi play, SeatView view, string card)
        {
            try
            {
                await play.PlayCardAsync(view.Id, new PlayRequest(card: card, expectedVersion: view.VarVersion));
            }
            catch (ApiException error) when (error.Problem() is { LegalCards: not null } problem)
            {
                Console.WriteLine($"{problem.Code}: {problem.Detail}");
                await play.PlayCardAsync(view.Id, new PlayRequest(card: problem.LegalCards[0], expectedVersion: view.VarVersion));
            }
        }
    }
}
