import { action } from "../boards/board.ts";
import { type Board, drawBoard } from "../boards/index.ts";
import { type Child, fill, h, patch } from "../ui/dom.ts";
import { failure } from "../ui/notices.ts";
import { button, named } from "../ui/parts.ts";
import { call, type Result } from "./operator.ts";
import { select } from "./widgets.ts";

type Frame = Result<"admin/match/replay">["frames"][number];

const STEP_MS = 350;

/** Steps through a finished match, in any seat's view. It can be used while the rest is loading. */
export function replay(matchId: string, players: string[], board: Omit<Board, "view">): Child {
  const frames: Frame[] = [];
  let position = 0;
  let seat: number | undefined = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const stage = h("div", {}, h("p", { class: "empty muted loading" }, "Loading…"));
  const buttons = h("div", { class: "row" });
  const lastMove = h("p", { class: "muted wraps" });
  const problem = h("div", { class: "problem" });
  const slider: HTMLInputElement = h("input", {
    type: "range",
    class: "grow",
    "aria-label": "Move",
    max: 0,
    oninput: () => show(slider.valueAsNumber),
  });
  const views = Object.fromEntries(board.names.map((name, index) => [index, `As ${name}`]));
  const viewer = select("View", { ...views, spectator: "As a spectator" }, "0", (choice) => {
    seat = choice === "spectator" ? undefined : Number(choice);
    draw();
  });

  function show(next: number, playing = false): void {
    position = next;
    clearTimeout(timer);
    const goesOn = playing && position < frames.length - 1 && stage.isConnected;
    timer = goesOn ? setTimeout(() => show(position + 1, true), STEP_MS) : undefined;
    draw();
  }

  function draw(): void {
    const frame = frames[position];
    if (!frame) return;
    const last = frames.length - 1;
    slider.max = String(last);
    slider.value = String(position);
    patch(
      buttons,
      action("Back", position > 0, () => show(position - 1)),
      timer
        ? button("Pause", () => show(position), { class: "primary" })
        : button("Play", () => show(position < last ? position : 0, true), { class: "primary" }),
      action("Step", position < last, () => show(position + 1)),
      h("output", {}, `Move ${frame.moveCount} of ${frames[last]?.moveCount}`),
    );
    const mover = board.names[players.indexOf(frame.last?.playerId ?? "")];
    fill(lastMove, mover && [named(mover), ": ", h("code", {}, JSON.stringify(frame.last?.move))]);
    drawBoard(stage, { ...board, seat, view: seat === undefined ? frame.view : frame.views[seat] });
  }

  async function load(cursor?: string): Promise<void> {
    fill(problem);
    try {
      const page = await call("admin/match/replay", { matchId, cursor });
      frames.push(...page.frames);
      draw();
      if (page.cursor && stage.isConnected) void load(page.cursor);
    } catch (error) {
      if (frames.length === 0) fill(stage);
      fill(
        problem,
        failure(error, () => load(cursor)),
      );
    }
  }

  void load();
  return [h("div", { class: "row transport" }, buttons, slider, viewer), problem, stage, lastMove];
}
