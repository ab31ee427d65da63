// What this client does beyond the scenarios that all clients share, against a real server.
import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { startMuster } from "../../../web/test/muster.ts";
import { type Listing, Motion, Muster, randomSecret } from "../src/index.ts";
import { startLine } from "./line.ts";

const server = await startMuster();
after(() => server.stop());

/** Ann, on a line that can be cut, and Bob. They are connected, in an app of their own. */
async function players(t: TestContext) {
  const app = randomSecret();
  const line = await startLine(server.url);
  const ann = new Muster(line.url, { app });
  const bob = new Muster(server.url, { app });
  t.after(() => {
    for (const part of [ann, bob, line]) part.close();
  });
  await Promise.all([ann.connect({ name: "Ann" }), bob.connect({ name: "Bob" })]);
  const until = (condition: () => unknown) =>
    t.waitFor(() => assert.ok(condition(), String(condition)), { interval: 10, timeout: 20_000 });
  async function whileAnnIsOffline(act: () => Promise<unknown>) {
    line.cut();
    await until(() => ann.status === "offline");
    await act();
    line.mend();
    await until(() => ann.status === "online");
  }
  return { ann, bob, until, whileAnnIsOffline };
}

test("a room's picture catches up after an outage, and the latest state goes out", async (t) => {
  const { ann, bob, until, whileAnnIsOffline } = await players(t);
  const [hers, his] = [await ann.join("arena"), await bob.join("arena")];
  const crate = await his.spawn({ kind: "crate" });
  await until(() => hers.spawned.has(crate));

  await whileAnnIsOffline(async () => {
    hers.sendState(Uint8Array.of(7));
    assert.equal(hers.sendPacket(Uint8Array.of(1)), false);
    await his.despawn(crate);
    await his.set("score", 3);
  });

  assert.equal(ann.room, hers);
  assert.deepEqual([hers.spawned.size, hers.data.get("score")], [0, 3]);
  await until(() => his.states.get(hers.entity)?.bytes[0] === 7);
});

test("a state that is sent during a join that fails still goes out", async (t) => {
  const { ann, bob, until } = await players(t);
  const [hers, his] = [await ann.join("arena"), await bob.join("arena")];
  const joining = ann.lobbies.join({ code: "NOSUCH" });
  await setImmediate(); // By now the call is on its way.
  hers.sendState(Uint8Array.of(7));

  await assert.rejects(joining, { code: "not_found" });
  await until(() => his.states.get(hers.entity)?.bytes[0] === 7);
});

test("a misspelt option is refused, and no condition is none", async (t) => {
  assert.throws(() => new Muster(server.url, { appId: "kart" }), /no option "appId"/);
  const ann = new Muster(`${server.url.replace("http", "ws")}/v1/socket`);
  t.after(() => ann.close());
  await assert.rejects(ann.connect("Ann"), /no option "Ann"/);
  await ann.connect();
  const room = await ann.join(randomSecret());

  await room.set("score", 1, {});
  await room.set("score", 2, {});
  await assert.rejects(room.set("score", 3, { expect: 2 }), /no option "expect"/);
  await assert.rejects(ann.lobbies.create({ privacy: "hidden" }), /one of \["public",/);
});

test("members share the room's clock, and motion ends where an entity stops", async (t) => {
  const { ann, bob, until } = await players(t);
  const [hers, his] = [await ann.join("arena"), await bob.join("arena")];
  const motion = new Motion(bob, (state) => ({ x: state.getFloat32(0, true) }));
  assert.ok(Math.abs(hers.timeMs - his.timeMs) <= hers.roundTripMs + his.roundTripMs + 50);

  for (const x of [10, 20]) {
    hers.sendState(Float32Array.of(x));
    await until(() => motion.at(hers.entity)?.x === x);
  }
  await hers.leave();
  await until(() => motion.at(hers.entity) === undefined);
});

test("a room that has been left does not act on the next one", async (t) => {
  const { ann } = await players(t);
  const first = await ann.join("first");
  await ann.join("second");
  await assert.rejects(first.set("score", 1), { code: "conflict" });
  assert.equal(first.sendPacket(Uint8Array.of(1)), false);
});

test("a watched search goes on through an outage", async (t) => {
  const { ann, bob, until, whileAnnIsOffline } = await players(t);
  let page: Listing[] = [];
  await ann.lobbies.watch({ sort: "name" }, (lobbies) => {
    page = lobbies;
  });
  await whileAnnIsOffline(() => bob.lobbies.create({ name: "A", maxPlayers: 2 }));
  await until(() => page.length === 1);
  await bob.lobbies.create({ name: "B", maxPlayers: 2 });
  await until(() => page.map(({ name }) => name).join() === "A,B");
});

test("a player who is kicked while offline stays out, and is told", async (t) => {
  const { ann, bob, until, whileAnnIsOffline } = await players(t);
  const { id } = await bob.lobbies.create({ name: "Den", maxPlayers: 2 });
  await ann.lobbies.join({ id });
  const departures: string[] = [];
  ann.on("lobby/left", (departure) => departures.push(departure.id));

  await whileAnnIsOffline(() => bob.call("lobby/kick", { id, playerId: ann.playerId ?? "" }));

  await until(() => departures.includes(id));
  assert.deepEqual([ann.room, ann.lobbies.mine.size], [undefined, 0]);
  assert.equal((await bob.lobbies.update(id, {})).members.length, 1);
});

test("a match that ends during an outage is reported afterwards", async (t) => {
  const { ann, bob, until, whileAnnIsOffline } = await players(t);
  const winners: string[] = [];
  ann.on("match", ({ outcome }) => winners.push(...(outcome?.winners ?? [])));
  for (const { matches } of [ann, bob]) await matches.queue({ game: "freeform" });
  await until(() => ann.matches.running.size === 1);
  const [matchId = ""] = ann.matches.running.keys();

  await whileAnnIsOffline(() => bob.matches.resign({ matchId }));

  await until(() => ann.matches.running.size === 0);
  assert.deepEqual(winners, [ann.playerId]);
});

test("a call that is too large fails, and the socket stays open", async (t) => {
  const { ann } = await players(t);
  const room = await ann.join("arena");
  await assert.rejects(room.set("map", "é".repeat(150_000)), { code: "too_large" });
  await room.set("map", "small");
});

test("calls need no socket, and those that find a stale token share one refresh", async () => {
  const muster = new Muster(server.url);
  const playerId = await muster.guest({ name: "Ann" });
  muster.restore({ token: "stale", refreshToken: muster.session?.refreshToken ?? "" });
  let refreshes = 0;
  muster.on("session", () => refreshes++);

  const [me, connectedAs] = await Promise.all([muster.call("auth/me"), muster.connect()]);
  muster.close();

  assert.deepEqual([me.playerId, connectedAs, refreshes], [playerId, playerId, 1]);
  assert.deepEqual(await muster.call("lobby/mine"), { ids: [] });
});

test("a server that is not there is named in the error", async () => {
  const line = await startLine(server.url);
  line.close();
  const muster = new Muster(line.url, { timeoutMs: 300 });
  await assert.rejects(muster.connect(), { code: "unavailable", message: /127\.0\.0\.1/ });
  assert.equal(muster.status, "stopped");
  assert.throws(() => new Muster("localhost:4545"), /a URL such as/);
});
