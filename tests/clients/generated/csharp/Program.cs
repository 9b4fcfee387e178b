// `scenario URL` plays the scenario. `replay FILE` prints the view after each message of a transcript.
using System;
using System.IO;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Spades.Checks;
using Spades.Example;

if (args[0] == "scenario")
{
    Scenario.Play(args[1]);
    return;
}
var view = new JObject();
var keepDates = new JsonSerializerSettings { DateParseHandling = DateParseHandling.None };
foreach (var line in File.ReadLines(args[1]))
{
    var message = JsonConvert.DeserializeObject<JObject>(line, keepDates)!;
    if ((message["view"] ?? message["table"]) is JObject whole) view = whole;
    else BriefUpdates.Apply(view, message);
    Console.WriteLine(view.ToString(Formatting.None));
}
