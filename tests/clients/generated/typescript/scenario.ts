// See ../scenario.py.

import { Configuration, GamesApi, LiveApi, PlayApi, ProblemFromJSON, ResponseError } from "./generated";
import type { CreatedGame, CreateGameRequest } from "./generated";

declare const process: { argv: string[] };

const basePath = process.argv[2];
const create = (createGameRequest: CreateGameRequest) =>
  new GamesApi(new Configuration({ basePath })).createGame({ createGameRequest });
const seatIn = ({ players }: CreatedGame) => new Configuration({ basePath, accessToken: players[0].token });
const show = (value: unknown) => value ?? "absent";
const LEFT_OUT_ON_OFF = [undefined, true, false];

async function main() {
  console.log("empty create:", (await create({})).game.status);
  const { rules } = (await create({ rules: { preset: "jokers", targetScore: 300 } })).game;
  console.log(
    `jokers to 300: target ${rules.targetScore}, nil ${rules.nilAllowed},`,
    `ten for 200 ${rules.tenFor200}, least bid ${rules.minTeamBid}`,
  );
  const report = (name: string, values: boolean[]) =>
    console.log(`${name.replace(/[A-Z]|\d+/g, "_$&").toLowerCase()} left out, on, off: ${values.join(" ")}`);
  for (const name of ["assistance", "autoStart", "lateJoin", "rematch", "signals", "undo"] as const) {
    const made = await Promise.all(LEFT_OUT_ON_OFF.map((on) => create({ [name]: on })));
    report(name, made.map(({ game }) => game[name]));
  }
  for (const name of ["nilAllowed", "tenFor200", "capTeamBid"] as const) {
    const made = await Promise.all(LEFT_OUT_ON_OFF.map((on) => create({ rules: { [name]: on } })));
    report(name, made.map(({ game }) => game.rules[name]));
  }
  console.log(`a grace of 0: ${(await create({ graceSeconds: 0 })).game.graceSeconds}`);

  const blind = await create({ rules: { blindBid: "always", blindNil: "always" } });
  console.log(`before a bid: bid ${show(blind.game.seats[0].bid)}, deadline ${show(blind.game.turnDeadline)}`);
  const { seats } = await new PlayApi(seatIn(blind)).decideBlindBid({ gameId: blind.game.id, blindBidRequest: { bid: 0 } });
  console.log(`a blind bid of 0: bid ${show(seats[0].bid)}, blind nil ${show(seats[0].blindNil)}`);

  const created = await create({ rules: { maxHands: 1 } });
  const [gameId, play, live] = [created.game.id, new PlayApi(seatIn(created)), new LiveApi(seatIn(created))];
  await play.makeBid({ gameId, bidRequest: { bid: 14 } }).catch(async ({ response }: ResponseError) => {
    const problem = ProblemFromJSON(await response.json());
    console.log(`a bid of 14: ${problem.status} ${problem.code} ${problem.errors?.[0].field}`);
  });

  let [view, cards] = [await play.makeBid({ gameId, bidRequest: { bid: 3 } }), 0];
  for (; !view.result; view = await live.getView({ gameId, wait: 5 })) {
    if (view.turn !== view.seat) continue;
    await play.playCard({ gameId, playRequest: { card: view.legalCards[0] } });
    cards++;
  }
  console.log(`a whole hand: ${cards} cards, ${view.status}`);
  console.log("last event:", (await live.listEvents({ gameId })).events.at(-1)?.type);
}

main();
