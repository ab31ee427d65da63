import { h } from "../ui/dom.ts";
import { badge, card, words } from "../ui/parts.ts";
import { href } from "./address.ts";
import { chart, type Series } from "./chart.ts";
import { bytes, compact, count, duration, milliseconds } from "./format.ts";
import { live } from "./live.ts";
import { call, type Result } from "./operator.ts";
import { heading, type Page, table } from "./widgets.ts";

type Status = Result<"admin/cluster/status">;
type Instance = Status["instances"][number];
type Load = NonNullable<Instance["load"]>;
type Figure = keyof Status["totals"];
type Sample = Status & { atMs: number };

const EVERY_MS = 1000;
const HISTORY_MS = 5 * 60_000;
const COUNTS = ["players", "rooms", "lobbies", "queues", "matches"] as const;

/** The server keeps no history, so the charts begin when this page is first opened. */
let samples: Sample[] = [];

export function overview(): Page {
  return live({ load: sample, draw, everyMs: EVERY_MS }).element;
}

async function sample(): Promise<Sample> {
  const latest = { ...(await call("admin/cluster/status", {})), atMs: performance.now() };
  samples = [...samples.filter(({ atMs }) => latest.atMs - atMs <= HISTORY_MS), latest];
  return latest;
}

function draw(latest: Sample): Page {
  const unwell = latest.instances.filter(({ healthy }) => !healthy).length;
  const hung = [...new Set(latest.instances.flatMap(({ load }) => load?.hungGames ?? []))];
  const tiles = COUNTS.map((name) =>
    h(
      "a",
      { class: "card tile", href: href(name) },
      h("span", {}, words(name)),
      h("b", {}, count(latest.totals[name])),
    ),
  );
  return [
    heading(
      "Overview",
      unwell > 0 && badge(`${unwell} unhealthy`, "bad"),
      hung.map((game) => badge(`The rules of ${game} hang`, "bad")),
      unwell + hung.length === 0 && badge("All healthy", "good"),
    ),
    h("div", { class: "tiles" }, tiles),
    h(
      "div",
      { class: "charts" },
      chart("Players", compact, [level("Online", "players")]),
      chart("Latency", milliseconds, [
        level("Calls p50", "callP50Ms"),
        level("p99", "callP99Ms"),
        level("Loop lag", "loopLagMs"),
      ]),
      chart("Messages a second", compact, [
        rate("Out", "messagesOut"),
        rate("In", "messagesIn"),
        rate("Calls", "calls"),
      ]),
      chart("Traffic a second", bytes, [rate("Out", "bytesOut"), rate("In", "bytesIn")]),
    ),
    card("Instances", instances(latest)),
  ];
}

function instances(latest: Sample): Page {
  const before = samples.at(-2);
  const cpu = (instance: Instance) =>
    before &&
    `${count(100 * perSecond(before, { ...latest, instances: [instance] }, (load) => load.cpuSeconds))}%`;
  return table(latest.instances, {
    Instance: ({ id }) => h("code", { title: id }, id.slice(0, 8)),
    Health: ({ healthy, load }) =>
      healthy ? badge("Healthy", "good") : badge(load ? "No Redis" : "No answer", "bad"),
    Services: ({ services }) => h("div", { class: "wraps" }, services.toSorted().join(", ")),
    Host: ({ host }) => host,
    Players: ({ load }) => load && count(load.figures.players),
    Rooms: ({ load }) => load && count(load.figures.rooms),
    CPU: (instance) => instance.load && cpu(instance),
    Heap: ({ load }) => load && `${bytes(load.heapBytes)} of ${bytes(load.maxHeapBytes)}`,
    Up: ({ load }) => load && duration(load.uptimeSeconds * 1000),
  });
}

function level(name: string, figure: Figure): Series {
  return { name, points: samples.map(({ atMs, totals }) => ({ atMs, value: totals[figure] })) };
}

function rate(name: string, figure: Figure): Series {
  const points = samples.flatMap((after, index) => {
    const before = samples[index - 1];
    return before
      ? { atMs: after.atMs, value: perSecond(before, after, (load) => load.figures[figure]) }
      : [];
  });
  return { name, points };
}

/** Counters start anew with each process, so only instances that are in both samples count. */
function perSecond(before: Sample, after: Sample, read: (load: Load) => number): number {
  let growth = 0;
  for (const { id, load } of after.instances) {
    const earlier = before.instances.find((instance) => instance.id === id)?.load;
    if (load && earlier) growth += Math.max(0, read(load) - read(earlier));
  }
  return (1000 * growth) / (after.atMs - before.atMs);
}
