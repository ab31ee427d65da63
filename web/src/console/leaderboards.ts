import { fill, h } from "../ui/dom.ts";
import { toast } from "../ui/notices.ts";
import { button, words } from "../ui/parts.ts";
import { parameter, setParameter } from "./address.ts";
import { appChoice, chosenApp } from "./apps.ts";
import { ask } from "./dialog.ts";
import { count } from "./format.ts";
import { type Browse, listing, PAGE_ROWS } from "./listing.ts";
import { live } from "./live.ts";
import { call } from "./operator.ts";
import { heading, type Page, player, select } from "./widgets.ts";

export function leaderboards(): Page {
  const board = h("div");

  function show(game: string): void {
    setParameter("game", game);
    fill(board, ranks(chosenApp(), game));
  }

  const choice = live({
    load: () => call("match/games", {}),
    draw({ games }) {
      const names = Object.fromEntries(games.map(({ game }) => [game, words(game)]));
      const game = parameter("game") || (games[0]?.game ?? "");
      if (board.isConnected) show(game);
      const resetting = button("Reset", () => reset(parameter("game"), show), { class: "danger" });
      return heading("Leaderboards", select("Game", names, game, show), appChoice(), resetting);
    },
  });
  return [choice.element, board];
}

function reset(game: string, show: (game: string) => void): void {
  ask({
    title: "Reset this leaderboard?",
    content: h("p", {}, `All ratings in ${words(game)} are lost, and everyone starts at 1,500.`),
    verb: "Reset ratings",
    async act() {
      await call("admin/match/reset", { app: chosenApp(), game });
      toast("The leaderboard is empty.");
      show(game);
    },
  });
}

function ranks(app: string, game: string): HTMLElement {
  return listing({
    async load({ cursor }: Browse) {
      const page = await call("admin/match/leaderboard", { app, game, cursor, limit: PAGE_ROWS });
      return { items: page.ranks, cursor: page.cursor };
    },
    columns: {
      Rank: ({ rank }) => count(rank),
      Player: player,
      Rating: ({ rating }) => count(rating),
      Played: ({ played }) => count(played),
      Won: ({ won }) => count(won),
    },
    none: [
      "No ratings yet",
      "Matches from public queues count, if they have no bots or passing guests.",
    ],
  }).element;
}
