// A student's bot for the manual's game of Nim: bot.ts LOGIN PASSWORD [MATCHES] [SERVER]
import { Muster } from "muster-client";

const [login = "", password = "", count = "10", server = "http://127.0.0.1:4545"] =
  process.argv.slice(2);
const muster = new Muster(server);
const finished = new Set<string>();
const isDone = () => finished.size >= Number(count);

// A short clock, so that a rival that crashes holds nobody up for long.
const queue = () => muster.matches.queue({ game: "nim", clock: { moveSeconds: 10 } });

muster.on("match", async (match) => {
  if (finished.has(match.matchId)) return;
  if (match.outcome) {
    finished.add(match.matchId);
    console.log(match.outcome.winners.includes(muster.playerId ?? "") ? "won" : "lost");
    if (isDone()) muster.close();
    else await queue();
  } else if (muster.matches.isMyTurn(match)) {
    const { sticks } = match.view as { sticks: number };
    await muster.matches.move(match, { take: sticks % 4 || 1 }).catch(report);
  }
});

/** Closing the client also ends the call that has made the last move. */
function report(error: Error): void {
  if (!isDone()) console.error(error.message);
}

await muster.login({ login, password });
const { matches: unfinished } = await muster.call("match/list");
await muster.connect(); // After a crash, this brings the unfinished match back.
if (unfinished.length === 0) await queue();
