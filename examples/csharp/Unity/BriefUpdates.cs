#nullable enable
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Spades.Example
{
    /// <summary>Keeps a view, or a spectator's table, up to date from a socket's `moves` messages.</summary>
    public static class BriefUpdates
    {
        private static readonly string[] AlwaysSent =
            { "turn", "action", "turn_deadline", "pass_count", "server_time", "can_claim", "can_undo" };
        private static readonly string[] SentIfChanged = { "status", "expires_at", "spades_played", "spades_broken", "hand" };

        public static void Apply(JObject view, JObject moves)
        {
            foreach (var move in moves["events"]!) ApplyEvent(view, move);
            foreach (var name in AlwaysSent) view.Remove(name);
            foreach (var name in AlwaysSent.Concat(SentIfChanged).Where(moves.ContainsKey)) view[name] = moves[name];
            foreach (var bank in moves["banks"] ?? new JArray()) view["seats"]![(int)bank["seat"]!]!["bank_ms"] = bank["bank_ms"];
            if (moves["tricks_needed"] is JArray needed)
            {
                for (var team = 0; team < needed.Count; team++) view["teams"]![team]!["tricks_needed"] = needed[team];
            }
            if (view.ContainsKey("hand"))
            {
                view["legal_bids"] = moves["legal_bids"] ?? new JArray();
                view["legal_cards"] = moves["legal_cards"] ?? new JArray();
            }
        }

        private static void ApplyEvent(JObject view, JToken move)
        {
            var seat = view["seats"]![(int)move["seat"]!]!;
            var team = view["teams"]!.First(each => JToken.DeepEquals(each["team"], seat["team"]));
            view["version"] = move["version"];
            view["updated_at"] = move["at"];
            switch ((string?)move["type"])
            {
                case "bid_made":
                    seat["bid"] = move["bid"];
                    Add(team, "bid", (int)move["bid"]!);
                    break;
                case "card_played":
                    ((JArray)view["trick"]!).Add(new JObject { ["seat"] = move["seat"], ["card"] = move["card"] });
                    ((JArray)view["played_cards"]!).Add(move["card"]!);
                    view["hand"]?.FirstOrDefault(card => JToken.DeepEquals(card, move["card"]))?.Remove();
                    Add(seat, "cards_left", -1);
                    break;
                case "trick_won":
                    view["last_trick"] = new JObject { ["winner"] = move["seat"], ["plays"] = view["trick"] };
                    view["trick"] = new JArray();
                    Add(seat, "tricks", 1);
                    Add(team, "tricks", 1);
                    break;
            }
        }

        private static void Add(JToken owner, string name, int amount) => owner[name] = (int)owner[name]! + amount;
    }
}
