import { drawBoard } from "../boards/index.ts";
import { type Child, fill, h, patch } from "../ui/dom.ts";
import { toast } from "../ui/notices.ts";
import { badge, button, card, json, named, words } from "../ui/parts.ts";
import { href, parameter } from "./address.ts";
import { ask } from "./dialog.ts";
import { count, duration, moment } from "./format.ts";
import { type Browse, listing } from "./listing.ts";
import { live } from "./live.ts";
import { call, type Result } from "./operator.ts";
import { replay } from "./replay.ts";
import { appOf, ended, facts, heading, link, type Page, player, table } from "./widgets.ts";

type Match = Result<"admin/match/get">;

const EVERY_MS = 500;

export function matches(): Page {
  const finished = parameter("show") === "finished";
  const tab = (label: string, current: boolean, show: string) =>
    h("a", { href: href("matches", { show }), "aria-current": current && "page" }, label);
  const list = listing({
    search: "Search by game, player or id",
    load: (args: Browse) => call("admin/match/list", { ...args, finished }),
    keyOf: ({ match }) => match.matchId,
    columns: {
      Game: ({ match }) => link("matches", match.matchId, words(match.game)),
      Players: ({ match }) => listOf(match.names),
      Moves: ({ match }) => count(match.moveCount),
      Result: ({ match }) => (match.outcome ? resultOf(match) : badge("Live", "good")),
      Started: ({ match }) => moment(match.startedAt),
      App: appOf,
    },
    none: [
      `No ${finished ? "finished" : "running"} matches`,
      "A match starts when a queue is full.",
    ],
  });
  const tabs = h(
    "nav",
    { class: "tabs", "aria-label": "Matches" },
    tab("Running", !finished, "running"),
    tab("Finished", finished, "finished"),
  );
  return [heading("Matches", tabs), list.element];
}

/** Shows a match as a spectator sees it, and once it is over, its replay. */
export function match(matchId: string): Page {
  const stage = h("section", { class: "card watching" });
  const details = h("div", { class: "columns" });
  let game: Result<"match/game"> | undefined;
  let over: Match | undefined;

  async function load(): Promise<Match> {
    if (over) return over;
    const match = await call("admin/match/get", { matchId });
    game ??= await call("match/game", { game: match.game });
    const board = { game: match.game, names: match.names, material: game.material };
    if (match.outcome) {
      over = match;
      fill(stage, replay(matchId, match.players, board));
    } else {
      drawBoard(stage, { ...board, view: match.view });
    }
    return match;
  }

  function draw(match: Match): Child {
    patch(details, card("Seats", seats(match)), card("Match", summary(match)));
    return heading(
      [words(match.game), " ", match.outcome ? badge("Finished") : badge("Live", "good")],
      !match.outcome && button("End match", () => end(match), { class: "danger" }),
    );
  }

  const { element } = live({
    load,
    draw,
    everyMs: EVERY_MS,
    gone: () => ended("match", "matches"),
  });
  return [element, stage, details];
}

function summary(match: Match): Child {
  const { outcome, options } = match;
  return [
    facts({
      Started: moment(match.startedAt),
      Moves: count(match.moveCount),
      Rated: match.rated ? "Yes" : "No",
      Result: outcome && resultOf(match),
      Why: outcome && named(outcome.detail),
      Rematch: match.rematchId && link("matches", match.rematchId, "Open"),
    }),
    Object.keys(options).length > 0 && json(options),
  ];
}

function seats({ players, names, turn, out, remainingMs, outcome }: Match): Child {
  const rows = players.map((playerId, seat) => ({ playerId, name: names[seat] ?? "" }));
  return table(rows, {
    Player: (row) => (row.playerId.startsWith("bot-") ? row.name : player(row)),
    Status: ({ playerId }) => [
      outcome?.winners.includes(playerId) && badge("Won", "good"),
      out.includes(playerId) && badge("Out", "warn"),
      turn.includes(playerId) &&
        badge(`To move, ${duration(remainingMs[playerId] ?? 0)}`, "accent"),
    ],
  });
}

function resultOf({ outcome, players, names }: Match): Child {
  const winners = names.filter((_, seat) => outcome?.winners.includes(players[seat] ?? ""));
  if (winners.length > 0) return [listOf(winners), " won"];
  return outcome?.reason === "closed" || outcome?.reason === "error" ? "No result" : "Draw";
}

function listOf(names: string[]): Child {
  return names.map((name, index) => [index > 0 && ", ", named(name)]);
}

function end({ matchId, names }: Match): void {
  ask({
    title: "End this match?",
    content: h("p", {}, "The match of ", listOf(names), " ends now, without a result."),
    verb: "End match",
    async act() {
      await call("admin/match/close", { matchId });
      toast("The match has ended.");
    },
  });
}
